// Everything that the plugin registers with OpenClaw. Each handler only passes its call on to the running service.
//
// OpenClaw loads this module several times in one process. It starts the service in one copy, and calls the hooks
// and the tools of the others. So the service is kept on `globalThis`, and only the copy that starts it loads core.

import {
  createMethods,
  type Scope,
  sessionMethods,
  worktreeMethods,
} from "@openclaw/worktrees-core/protocol";
import manifest from "../openclaw.plugin.json" with { type: "json" };
import { METHOD_PREFIX, PLUGIN_ID } from "./names.ts";
import type { Dispatch, MethodRequest, PluginApi, TurnContext, Verdict } from "./plugin-api.ts";
import type { Service } from "./service.ts";
import { SessionRecords } from "./session-records.ts";
import { describeTool, isOffered, TOOL_NAMES } from "./tool-specs.ts";

const SERVICE = Symbol.for(`${PLUGIN_ID}.service`);
const shared = globalThis as { [SERVICE]?: Service };

const NOT_RUNNING = `${PLUGIN_ID} is not running. If that lasts, see the Gateway's log.`;
/** A restore can take longer than the 15 seconds that OpenClaw allows a hook by default. This is its maximum. */
const RESTORE_TIMEOUT = { timeoutMs: 600_000 };

const METHODS: Record<string, { scope: Scope }> = {
  ...worktreeMethods,
  ...createMethods,
  ...sessionMethods,
  // OpenClaw lets only an admin start a session in a folder outside the agent workspaces.
  "sessions.create": { scope: "operator.admin" },
  "workboard.dispatch": { scope: "operator.write" },
};

function registerMethods(api: PluginApi): void {
  for (const [name, { scope }] of Object.entries(METHODS)) {
    const handler = async (request: MethodRequest) => {
      const service = shared[SERVICE];
      if (service) return service.answer(name, request);
      request.respond(false, undefined, { code: "UNAVAILABLE", message: NOT_RUNNING, retryable: true });
    };
    api.registerGatewayMethod(METHOD_PREFIX + name, handler, { scope });
  }
}

function registerTurnHooks(api: PluginApi): void {
  const begin = (turn: TurnContext) => shared[SERVICE]?.turns.begin(turn);

  /** Without the service, nothing restores or locks a session's checkout. */
  async function refusalWhileStopped({ sessionKey = "" }: TurnContext): Promise<string | undefined> {
    return new SessionRecords(api.runtime.state.resolveStateDir()).has(sessionKey) ? NOT_RUNNING : undefined;
  }

  async function judge(_: unknown, turn: TurnContext): Promise<Verdict> {
    const start = await begin(turn);
    const message = start ? start.refusal : await refusalWhileStopped(turn);
    return message === undefined ? { outcome: "pass" } : { outcome: "block", reason: "no-worktree", message };
  }

  // This hook comes before OpenClaw reads the folder, or makes it anew. Only `before_agent_run` can stop a turn.
  api.on("before_model_resolve", async (_, turn) => void (await begin(turn)), RESTORE_TIMEOUT);
  api.on(
    "before_prompt_build",
    async (_, turn) => {
      const { warnings = [] } = (await begin(turn)) ?? {};
      return warnings.length > 0
        ? { prependContext: `About your worktree: ${warnings.join(" ")}` }
        : undefined;
    },
    RESTORE_TIMEOUT,
  );
  api.on("before_agent_run", judge, RESTORE_TIMEOUT);
  api.on("agent_end", async (_, { runId = "" }) => void (await shared[SERVICE]?.turns.end(runId)));
  api.agent.events.registerAgentEventSubscription({
    id: "turns",
    streams: ["lifecycle"],
    handle: async (event) => shared[SERVICE]?.followRun(event),
  });
}

function registerTools(api: PluginApi): void {
  for (const name of TOOL_NAMES) {
    api.registerTool(
      (context) => {
        if (!isOffered(name, context)) return null;
        return {
          ...describeTool(name),
          async execute(_, args, signal) {
            const details = await shared[SERVICE]?.tools.call(name, args, context, signal);
            if (!details) throw new Error(NOT_RUNNING);
            return { content: [{ type: "text", text: JSON.stringify(details) }], details };
          },
        };
      },
      { name },
    );
  }
}

export function register(api: PluginApi, dispatch: Dispatch): void {
  let started: Service | undefined;
  api.registerService({
    id: PLUGIN_ID,
    async start(context) {
      const { Service } = await import("./service.ts");
      started = new Service(api.runtime, dispatch, context);
      shared[SERVICE] = started;
    },
    async stop() {
      const service = started;
      started = undefined;
      if (shared[SERVICE] === service) shared[SERVICE] = undefined;
      await service?.stop();
    },
  });
  registerMethods(api);
  registerTurnHooks(api);
  registerTools(api);
  api.registerCli(
    async ({ program }) => {
      const { registerWorktreeCommands } = await import("@openclaw/worktrees-cli");
      registerWorktreeCommands(program, { name: PLUGIN_ID });
    },
    { descriptors: manifest.cliCommands },
  );
}
