// A host of our own, with the habits of OpenClaw that the plugin must live with. `npm run check:stock` tries the real one.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { openScene, SCRIPTS } from "../../core/test/scene.ts";
import { register } from "../src/register.ts";

export const [READ, WRITE, ADMIN] = ["operator.read", "operator.write", "operator.admin"];

export function eventually(check) {
  return vi.waitFor(check, 30_000);
}

function load(runtime, dispatch) {
  const loaded = { methods: new Map(), hooks: new Map(), tools: new Map() };
  const api = {
    runtime,
    on: (name, handler) => loaded.hooks.set(name, handler),
    agent: { events: { registerAgentEventSubscription: ({ handle }) => Object.assign(loaded, { handle }) } },
    registerTool: (factory, { name }) => loaded.tools.set(name, factory),
    registerGatewayMethod: (name, handler, { scope }) => loaded.methods.set(name, { handler, scope }),
    registerService: (service) => Object.assign(loaded, { service }),
    registerCli: vi.fn(),
  };
  register(api, dispatch);
  return loaded;
}

function sessionMethods(rows, notify) {
  let clock = 0;
  return {
    "sessions.create": ({ key, cwd, model }) => {
      if (model === "unknown") throw new Error("unknown model");
      rows.set(key, {
        sessionId: randomUUID(),
        createdAt: ++clock,
        updatedAt: Date.now(),
        spawnedCwd: cwd,
        model,
      });
    },
    "sessions.send": vi.fn(),
    "sessions.patch": ({ key, archived }) => {
      rows.get(key).archivedAt = archived ? 1 : undefined;
      notify(key);
    },
    "sessions.delete": ({ key }) => {
      rows.delete(key);
      notify(key);
      return { archived: [] };
    },
  };
}

function workboardMethods(cards, rows) {
  return {
    "workboard.cards.list": () => ({ cards: structuredClone([...cards.values()]) }),
    "workboard.cards.update": ({ id, patch: { workspace }, expectedUpdatedAt }) => {
      const card = cards.get(id);
      if ((expectedUpdatedAt ?? card.updatedAt) !== card.updatedAt) throw new Error("The card has changed.");
      card.updatedAt++;
      card.metadata.automation = { workspace, workspaceAccess: { unrestricted: true } };
    },
    "workboard.cards.start": ({ id }) => {
      const card = cards.get(id);
      const sessionKey = `agent:main:subagent:workboard-default-${id}`;
      Object.assign(card, { status: "running", startedIn: card.metadata.automation.workspace });
      rows.set(sessionKey, { sessionId: id, updatedAt: Date.now() });
      return { sessionKey, runId: `run-${id}` };
    },
  };
}

export async function startOpenClaw() {
  const scene = openScene({ "app/a.txt": "a\n", ...SCRIPTS });
  const { stateDir } = scene.worktrees;
  const [rows, cards, listeners, events] = [new Map(), new Map(), new Set(), []];
  const config = {
    agents: { entries: { main: { workspace: scene.repo } } },
    plugins: { entries: { "managed-worktrees": { hooks: { allowConversationAccess: true } } } },
  };
  const runtime = {
    config: { current: () => structuredClone(config) },
    state: { resolveStateDir: () => stateDir },
    agent: {
      resolveAgentWorkspaceDir: ({ agents }, id) =>
        agents?.entries[id].workspace ?? join(stateDir, "workspace"),
      session: {
        getSessionEntry: ({ sessionKey }) => structuredClone(rows.get(sessionKey)),
        patchSessionEntry: async ({ sessionKey, update }) => Object.assign(rows.get(sessionKey), update()),
      },
    },
    sandbox: {
      prepareWorkspaceAuthority: vi.fn(async () => ({ sandboxed: false, workspaceAccess: "none" })),
    },
  };
  const notify = (sessionKey) => {
    for (const listener of listeners) listener({ sessionKey });
  };
  const own = { ...sessionMethods(rows, notify), ...workboardMethods(cards, rows) };
  async function dispatch(method, params) {
    try {
      return { ok: true, payload: own[method](params) };
    } catch ({ message }) {
      return { ok: false, error: { code: "INVALID_REQUEST", message } };
    }
  }

  // One copy of the plugin runs the service, and another gets the hooks and the tools.
  const [main, copy] = [load(runtime, dispatch), load(runtime, dispatch)];
  const logger = { info: vi.fn(), warn: vi.fn() };
  const gatewayEvents = {
    emit: (event, _, { scope }) => events.push({ event, to: scope }),
    onSessionsChanged: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
  };
  const start = () => main.service.start({ stateDir, logger, gatewayEvents });
  await start();
  onTestFinished(main.service.stop);

  function call(method, params = {}, scope = ADMIN) {
    const client = { connId: scope, connect: { scopes: [scope] } };
    const context = { broadcastToConnIds: (event, _, [to]) => events.push({ event, to }) };
    return new Promise((resolve, reject) => {
      const respond = (ok, payload, error) =>
        ok ? resolve(payload) : reject(Object.assign(new Error(), error));
      main.methods.get(`managed.${method}`).handler({ params, client, context, respond });
    });
  }

  /** Runs a turn as far as the model's first word. */
  async function beginTurn(sessionKey) {
    const workspaceDir = rows.get(sessionKey).spawnedCwd ?? scene.repo;
    const turn = { runId: randomUUID(), sessionKey, workspaceDir };
    const hook = (name) => copy.hooks.get(name)({}, turn);
    await hook("before_model_resolve");
    mkdirSync(workspaceDir, { recursive: true });
    const { prependContext } = (await hook("before_prompt_build")) ?? {};
    const { message: refusal } = await hook("before_agent_run");
    const report = (data) => main.handle({ ...turn, data });
    const end = () => report({ phase: "end", executionSettled: true });
    await (refusal ? end() : report({ phase: "start" }));
    return { cwd: workspaceDir, refusal, prependContext, report, end };
  }

  const tool = (name, context) => copy.tools.get(name)(context);
  const log = join(scene.dir, "scripts.log");
  const scriptsRun = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  const host = { config, runtime, rows, cards, own, events, logger, methods: main.methods };
  return { ...scene, ...host, start, stop: main.service.stop, notify, call, beginTurn, tool, scriptsRun };
}
