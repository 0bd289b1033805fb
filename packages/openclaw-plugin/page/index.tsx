import "@openclaw/worktrees-ui-panel/styles.css";
import { WorktreesPanel } from "@openclaw/worktrees-ui-panel";
import { type ReactNode, useMemo, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { METHOD_PREFIX, PLUGIN_ID } from "../src/names.ts";
import { type ControlUi, clientOf } from "./control-ui.ts";

const PAGE = { id: "worktrees", label: "Managed worktrees" };

function Page({ host }: { host: ControlUi }): ReactNode {
  const client = useMemo(() => clientOf(host), [host]);
  const connected = useSyncExternalStore(host.subscribe, () => host.connection.connected);
  const canAdmin = useSyncExternalStore(host.subscribe, () => host.connection.canAdmin);
  return (
    <WorktreesPanel
      client={client}
      methodPrefix={METHOD_PREFIX}
      connected={connected}
      // A connection that is down has no scopes, which is no reason to say that the user may only look.
      scopes={[canAdmin || !connected ? "operator.admin" : "operator.read"]}
      sessionHref={(key) => `${host.basePath}/chat?session=${encodeURIComponent(key)}`}
    />
  );
}

export default {
  id: PLUGIN_ID,
  activate({ ui }: ControlUi): void {
    ui.registerPage({
      ...PAGE,
      mount(element, { host }) {
        const root = createRoot(element);
        root.render(<Page host={host} />);
        return { dispose: () => root.unmount() };
      },
    });
    ui.registerNavigation({ ...PAGE, icon: "gitBranch", page: { id: PAGE.id } });
  },
};
