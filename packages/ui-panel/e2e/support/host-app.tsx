import { type CSSProperties, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { WorktreeControl, WorktreesPanel } from "../../dist/index.js";
import "../../dist/styles.css";
import { connect } from "../../page/connection.ts";

/** Another application that mounts the built library. */
function Host() {
  const [folder, setFolder] = useState("");
  const [choice, setChoice] = useState("");
  return (
    <div style={{ colorScheme: "dark", "--ocw-accent": "rgb(1, 2, 3)" } as CSSProperties}>
      <input aria-label="Folder" value={folder} onChange={(event) => setFolder(event.target.value)} />
      <WorktreeControl {...host} folder={folder} onChange={(...args) => setChoice(JSON.stringify(args))} />
      <output>{choice}</output>
      <WorktreesPanel {...host} sessionHref={(key) => `/chat?session=${encodeURIComponent(key)}`} />
    </div>
  );
}

const root = createRoot(document.getElementById("root") as HTMLElement);
const client = connect({
  url: `ws://${location.host}/`,
  token: location.hash.slice(1),
  scope: "operator.admin",
  onState: () =>
    root.render(
      <StrictMode>
        <Host />
      </StrictMode>,
    ),
});

/** Like a Gateway that has the plain names for itself, this one knows ours only under a prefix. */
const host = {
  methodPrefix: "managed.",
  client: {
    subscribe: client.subscribe,
    request: (method, params) =>
      method.startsWith("managed.")
        ? client.request(method.slice("managed.".length), params)
        : Promise.reject(new Error(`unknown method: ${method}`)),
  },
};
