import {
  type CallToolResult,
  McpServer,
  type ServerContext,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { type Caller, type Gateway, toGatewayError } from "@openclaw/worktrees-core/gateway";
import { worktreeMethods } from "@openclaw/worktrees-core/protocol";
import * as z from "zod";
import type { ZodMiniType } from "zod/mini";
import manifest from "../../package.json" with { type: "json" };
import { EXECUTABLE } from "../terminal/text.ts";
import type { Confinement } from "./confinement.ts";
import { TOOLS, type Tool } from "./tools.ts";

/** The method's own rules for the params that the tool offers. Any other param is refused. */
function inputSchemaOf({ method, params, optional = [] }: Tool): StandardSchemaWithJSON<object> {
  const shape: Record<string, ZodMiniType> = worktreeMethods[method].params.shape;
  const fields = Object.entries<string>(params).map(([name, description]) => {
    const field = (shape[name] as ZodMiniType).check(z.describe(description));
    return [name, optional.includes(name) ? z.optional(field) : field];
  });
  // The SDK needs a JSON Schema, which the protocol's zod/mini fields cannot give by themselves. This one still validates.
  return z.toJSONSchema(z.strictObject(Object.fromEntries(fields)), { io: "input" });
}

/** Passes a call's progress on to a client that asked for it, and gathers its warnings. */
function callerFor({ mcpReq }: ServerContext, warnings: Set<string>): Caller {
  const progressToken = mcpReq._meta?.progressToken;
  let steps = 0;
  return {
    scopes: ["operator.admin"],
    signal: mcpReq.signal,
    send({ event, payload }) {
      if (event !== "worktrees.progress") return;
      const { message } = payload.progress;
      if (payload.warning) warnings.add(message);
      else if (progressToken !== undefined) {
        const params = { progressToken, progress: ++steps, message };
        // A client that has gone needs no progress, and its call is being cancelled.
        mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
      }
    },
  };
}

/** Older clients read only the text. */
function toResult(value: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: { ...value } };
}

function toFailure(error: unknown, { hints }: Tool): CallToolResult {
  const { message, details } = toGatewayError(error);
  const failure = {
    code: details.code,
    message: message.replace(/^WorktreeError: /, ""),
    hint: hints?.[details.code ?? ""] ?? details.hint,
  };
  return { ...toResult({ error: failure }), isError: true };
}

function describeServer({ checkouts }: Confinement, runsScripts: boolean): string {
  return [
    `Git worktrees of ${checkouts.join(", ")}. Each task gets a checkout and a branch of its own.`,
    runsScripts
      ? "A new worktree has had the repository's setup script run in it."
      : "Setup scripts do not run, so a new worktree may still need its dependencies installed.",
  ].join(" ");
}

export function createServer(gateway: Gateway, confinement: Confinement, runsScripts: boolean): McpServer {
  const server = new McpServer(
    { name: EXECUTABLE, version: manifest.version },
    { instructions: describeServer(confinement, runsScripts) },
  );
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { method, description, annotations } = tool;
    server.registerTool(
      name,
      { description, annotations, inputSchema: inputSchemaOf(tool) },
      async (given, request) => {
        const warnings = new Set<string>();
        try {
          const params = await tool.confine(given, confinement);
          const result = await gateway.call(method, params, callerFor(request, warnings));
          // A result that has warnings of its own has all that were sent as events.
          return toResult({ warnings: [...warnings], ...(tool.answer?.(result, confinement) ?? result) });
        } catch (error) {
          return toFailure(error, tool);
        }
      },
    );
  }
  return server;
}
