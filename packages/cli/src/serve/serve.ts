import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { WorktreeError, type Worktrees } from "@openclaw/worktrees-core";
import { workspacesIn } from "@openclaw/worktrees-core/gateway";
import type { Context } from "../context.ts";
import { describeCleanup } from "../terminal/cleanup.ts";
import { openInBrowser } from "./browser.ts";
import type { ServeFlags } from "./command.ts";
import { startOnLastPort } from "./last-port.ts";
import { type Server, startServer } from "./server.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  const message = `${JSON.stringify(text)} is not a port.`;
  throw new WorktreeError("invalid-argument", message, "Give a number up to 65535, or leave --port out.");
}

async function serveUntilStopped(
  { output, signal }: Context,
  worktrees: Worktrees,
  server: Server,
  open = false,
): Promise<void> {
  const { url, token } = server;
  const link = `${url}#token=${encodeURIComponent(token)}`;
  output.result({ url, token }, () => [link]);
  output.note("Serving. Whoever has the token can run commands as you. Press Ctrl-C to stop.");
  worktrees.startScheduler({
    onResult(result) {
      const { removed, actions, issues } = result;
      if (removed.length > 0) output.note(`Cleanup saved and removed ${removed.length} of the worktrees.`);
      for (const line of describeCleanup(result)) output.note(line);
      output.warn(...actions.flatMap(({ warnings = [] }) => warnings), ...result.warnings);
      for (const { reason } of issues) output.warn(`Cleanup: ${reason}`);
    },
    onError: (error) => output.warn(`Cleanup failed: ${error.message}`),
  });
  const forget = open ? await openInBrowser(link, (message) => output.warn(message)) : undefined;
  if (!signal.aborted) await once(signal, "abort");
  await forget?.();
}

export async function serve(context: Context, flags: ServeFlags): Promise<void> {
  const port = flags.port === undefined ? undefined : parsePort(flags.port);
  const token = process.env.OPENCLAW_WORKTREES_TOKEN;
  // The token leaves our environment, or setup scripts and the browser would inherit it.
  delete process.env.OPENCLAW_WORKTREES_TOKEN;
  await context.withServerWorktrees(async (worktrees) => {
    const pageDirectory = fileURLToPath(new URL("./page/", import.meta.url));
    const workspaces = workspacesIn(worktrees.stateDir);
    const start = (port: number) => startServer({ worktrees, port, token, pageDirectory, workspaces });
    const server = await (port === undefined ? startOnLastPort(worktrees.stateDir, start) : start(port));
    await serveUntilStopped(context, worktrees, server, flags.open).finally(server.close);
  });
}
