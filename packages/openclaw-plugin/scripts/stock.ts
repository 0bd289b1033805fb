// Starts stock OpenClaw with the installed plugin, a mock model and one repository, in a scratch home folder.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, openSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { GatewayClient } from "@openclaw/gateway-client";
import type { MethodName, MethodResult } from "@openclaw/worktrees-core/protocol";
import { PLUGIN_ID } from "../src/names.ts";
import { type MockModel, startMockModel } from "./mock-model.ts";

const PORT = 18_789;
export const TIME_LIMIT_MS = 300_000;
/** Enough for both products to keep a template. */
const FILES = 3000;

export interface Client {
  request<Result>(method: string, params?: object): Promise<Result>;
  /** Calls `managed.<method>`. */
  managed<M extends MethodName>(method: M, params?: object): Promise<MethodResult<M>>;
  events: string[];
}

export interface Stock {
  /** The installation, which also gets the Gateway's log and the screenshots. */
  folder: string;
  home: string;
  stateDir: string;
  repoRoot: string;
  url: string;
  token: string;
  model: MockModel;
  admin: Client;
  writer: Client;
  git(cwd: string, ...args: string[]): string;
  /** Runs `openclaw <args> --json`. */
  cli<Result>(...args: string[]): Promise<Result>;
  /** Rewrites `openclaw.json` with other agents. */
  setAgents(entries: object | undefined): void;
  stop(): Promise<void>;
}

export async function until(what: string, holds: () => unknown): Promise<void> {
  const deadline = Date.now() + TIME_LIMIT_MS;
  while (!(await holds())) {
    assert(Date.now() < deadline, `Waited in vain until ${what}.`);
    await sleep(500);
  }
}

export function succeeds(call: Promise<unknown>): Promise<boolean> {
  return call.then(
    () => true,
    () => false,
  );
}

function configOf(folder: string, home: string, token: string, model: MockModel, entries?: object): object {
  const models = [{ id: "mock", name: "Mock", contextWindow: 200_000, maxTokens: 4096 }];
  return {
    gateway: {
      mode: "local",
      bind: "loopback",
      port: PORT,
      auth: { mode: "token", token },
      controlUi: { experimental: { customPlugins: true } },
    },
    agents: { defaults: { model: { primary: "mock/mock" } }, entries },
    models: {
      catalogRefresh: { enabled: false },
      providers: { mock: { baseUrl: model.url, apiKey: "none", api: "openai-completions", models } },
    },
    plugins: {
      allow: [PLUGIN_ID, "workboard"],
      load: {
        paths: [
          `~/${relative(home, join(folder, "plugin/node_modules/@openclaw/worktrees-openclaw-plugin"))}`,
        ],
      },
      entries: {
        [PLUGIN_ID]: { enabled: true, hooks: { allowConversationAccess: true } },
        workboard: { enabled: true },
      },
      slots: { memory: "none" },
    },
    logging: { file: join(home, "openclaw.log") },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
  };
}

/** The client keeps trying until the Gateway has started. */
async function connect(token: string, scope: string, stops: (() => void)[]): Promise<Client> {
  const events: string[] = [];
  let isConnected = false;
  const client = new GatewayClient({
    url: `ws://127.0.0.1:${PORT}`,
    token,
    scopes: [scope],
    onEvent: ({ event }) => events.push(event),
    onHelloOk: () => {
      isConnected = true;
    },
  });
  client.start();
  stops.push(() => client.stop());
  await until("the Gateway answers", () => isConnected);
  const request: Client["request"] = (method, params = {}) =>
    client.request(method, params, { timeoutMs: TIME_LIMIT_MS });
  return { request, managed: (method, params) => request(`managed.${method}`, params), events };
}

/** The repository has a remote, since only a pushed checkout can be removed without loss. */
function makeRepository(git: Stock["git"], repoRoot: string): void {
  mkdirSync(repoRoot);
  for (let index = 0; index < FILES; index++) writeFileSync(join(repoRoot, `${index}.txt`), `${index}\n`);
  git(repoRoot, "init", "--quiet", "--initial-branch=main");
  git(repoRoot, "add", "--all");
  git(repoRoot, "-c", "user.name=Check", "-c", "user.email=check@localhost", "commit", "-qm", "Start");
  git(repoRoot, "clone", "--quiet", "--bare", ".", `${repoRoot}.git`);
  git(repoRoot, "remote", "add", "origin", `${repoRoot}.git`);
  git(repoRoot, "fetch", "--quiet");
}

export async function startStock(folder: string, home: string): Promise<Stock> {
  assert.deepEqual(
    Object.keys(networkInterfaces()),
    ["lo"],
    "Use npm run check:stock, which cuts the network off.",
  );
  const [stateDir, repoRoot, token] = [join(home, ".openclaw"), join(home, "app"), randomUUID()];
  const options = { cwd: home, env: { HOME: home, TMPDIR: home, PATH: process.env.PATH } };
  const git: Stock["git"] = (cwd, ...args) =>
    execFileSync("git", args, { ...options, cwd, encoding: "utf8" });
  makeRepository(git, repoRoot);

  const model = await startMockModel();
  const setAgents: Stock["setAgents"] = (entries) => {
    const config = configOf(folder, home, token, model, entries);
    writeFileSync(join(stateDir, "openclaw.json"), JSON.stringify(config), { mode: 0o600 });
  };
  mkdirSync(stateDir, { mode: 0o700 });
  setAgents({ main: { workspace: repoRoot } });

  const openclaw = join(folder, "openclaw/node_modules/.bin/openclaw");
  const log = openSync(join(folder, "gateway.log"), "w");
  const gateway = spawn(openclaw, ["gateway", "run"], { ...options, stdio: ["ignore", log, log] });
  const exited = once(gateway, "exit");
  // Asked to stop, the Gateway would wait minutes for its scheduled runs. Its home folder is thrown away anyway.
  const stops = [model.close, () => void gateway.kill("SIGKILL")];
  const [admin, writer] = await Promise.all([
    connect(token, "operator.admin", stops),
    connect(token, "operator.write", stops),
  ]);
  await until("the plugin runs", () => succeeds(admin.managed("worktrees.list")));

  return {
    ...{ folder, home, stateDir, repoRoot, token, model, admin, writer, git, setAgents },
    url: `http://127.0.0.1:${PORT}`,
    cli: async (...args) =>
      JSON.parse((await promisify(execFile)(openclaw, [...args, "--json"], options)).stdout),
    async stop() {
      for (const stop of stops) stop();
      await exited;
    },
  };
}
