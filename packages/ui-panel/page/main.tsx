import "../src/styles/index.css";
import "./page.css";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { WorktreesPanel } from "../src/index.ts";
import { Loading, Notice } from "../src/ui/notice.tsx";
import { type ConnectionState, connect } from "./connection.ts";
import { takeLink } from "./link.ts";

const OFFLINE_HINT =
  "Check that openclaw-worktrees serve is running. If it was started again, open the new link that it printed.";

const { token, scope } = takeLink();
const root = createRoot(document.getElementById("root") as HTMLElement);

function show(content: ReactNode): void {
  root.render(<div className="ocw">{content}</div>);
}

function askForLink(title: string, reason?: string): void {
  show(
    <Notice tone="danger" title={title}>
      {reason && <p>{reason}</p>}
      <p>
        Open the whole link that <code>openclaw-worktrees serve</code> printed, with its <code>#token=</code>{" "}
        part. Each start prints a new one.
      </p>
    </Notice>,
  );
}

function start(token: string): void {
  const client = connect({
    url: new URL(".", location.href).href.replace(/^http/, "ws"),
    token,
    scope,
    onState: draw,
  });
  let wasAccepted = false;
  function draw(state: ConnectionState): void {
    wasAccepted ||= state.status === "connected";
    if (state.status === "refused" && wasAccepted) askForLink("The server has restarted: open its new link");
    else if (state.status === "refused") askForLink("The server refused this link", state.reason);
    else if (state.scopes)
      root.render(
        <WorktreesPanel
          client={client}
          offlineHint={OFFLINE_HINT}
          scopes={state.scopes}
          connected={state.status === "connected"}
        />,
      );
    else if (state.status === "connecting") show(<Loading>Connecting…</Loading>);
    else show(<Loading>The server does not answer. {OFFLINE_HINT}</Loading>);
  }
  draw({ status: "connecting" });
}

if (token) start(token);
else askForLink("This link has no token");
