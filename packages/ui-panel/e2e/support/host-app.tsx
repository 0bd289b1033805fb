import { type CSSProperties, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { TaskSuggestions, WorktreeControl, WorktreesPanel } from "../../dist/index.js";
import "../../dist/styles.css";
import { connect } from "../../page/connection.ts";

/** Another application that mounts the built library. */
function Host() {
  const [folder, setFolder] = useState("");
  const [choice, setChoice] = useState("");
  return (
    <div style={{ colorScheme: "dark", "--ocw-accent": "rgb(250, 200, 100)" } as CSSProperties}>
      <input aria-label="Folder" value={folder} onChange={(event) => setFolder(event.target.value)} />
      <WorktreeControl {...host} folder={folder} onChange={(...args) => setChoice(JSON.stringify(args))} />
      <output>{choice}</output>
      {globalThis.callGateway && <TaskSuggestions client={chats} sessionKey="chat" onStarted={setChoice} />}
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

/** `serve` has no chats, so suggestions come from a Gateway in the test's own process. */
const chats = {
  async request(method, params) {
    const { result, error } = await globalThis.callGateway(method, params);
    if (error) throw Object.assign(new Error(), error);
    return result;
  },
  subscribe(listener) {
    const stop = new AbortController();
    addEventListener("gateway", ({ detail }) => listener(detail), { signal: stop.signal });
    return () => stop.abort();
  },
};
