// The MCP server:
// 1. Find the repositories that it is confined to (confinement.ts), or fail before any client is served.
// 2. Offer each tool (tools.ts), which is a Gateway method with fewer params, until the client closes stdin.
// stdout carries the protocol, so nothing here may print a result.

import { once } from "node:events";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Worktrees } from "@openclaw/worktrees-core";
import { createGateway } from "@openclaw/worktrees-core/gateway";
import type { Context } from "../context.ts";
import type { McpFlags } from "./command.ts";
import { Confinement } from "./confinement.ts";
import { createServer } from "./server.ts";
import { MAX_PATCH_BYTES } from "./tools.ts";

/** The Gateway runs scripts for any caller who may create, and cuts a patch at a size that suits a page. */
function restrict(worktrees: Worktrees, runScripts: boolean): Worktrees {
  return {
    ...worktrees,
    create: (input) => worktrees.create({ ...input, runSetup: runScripts }),
    fork: (input) => worktrees.fork({ ...input, runSetup: runScripts }),
    restore: (input) => worktrees.restore({ ...input, runSetup: runScripts }),
    remove: (input) => worktrees.remove({ ...input, runTeardown: runScripts }),
    diff: (input) => worktrees.diff({ ...input, maxBytes: MAX_PATCH_BYTES }),
  };
}

/** Ends when the client has gone, when the transport has given up on it, or at a signal. */
async function untilDisconnected(signal: AbortSignal): Promise<void> {
  const endings = ["end", "close", "pause"].map((event) => once(process.stdin, event, { signal }));
  await Promise.race(endings).catch(() => {});
}

export async function serveMcp(
  context: Context,
  folders: string[],
  { runSetup = false }: McpFlags,
): Promise<void> {
  await context.withServerWorktrees(async (worktrees) => {
    const paths = (folders.length > 0 ? folders : ["."]).map((folder) => context.path(folder));
    const confinement = await Confinement.open(worktrees, paths, context.path("."));
    const gateway = createGateway({ worktrees: restrict(worktrees, runSetup) });
    const connection = serveStdio(() => createServer(gateway, confinement, runSetup), {
      // The SDK's own default for these streams does not survive our CommonJS bundle.
      transport: new StdioServerTransport(process.stdin, process.stdout),
      onerror: ({ message }) => context.output.warn(message),
    });
    await untilDisconnected(context.signal);
    await connection.close();
  });
}
