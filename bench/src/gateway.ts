import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import {
  KiB,
  MiB,
  PROTOCOL_VERSION,
  type ServerFrame,
  type WorktreeRecord,
} from "@openclaw/worktrees-core/protocol";
import WebSocket from "ws";
import { atOnce, inTurn, percentile, type Report, sampleBaseline, timed } from "./measure.ts";
import { CLI, cli, ENV, git, quiesce, run } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

const CLIENTS = 50;
const INTERVAL_MS = 100;
const WORK_MS = 20_000;
const TARGET_P99_MS = 25;
const HOST_BYTES = 500 * MiB;
const IGNORED = { files: 400, bytesEach: 10 * KiB, suffix: ".bench-ignored" };

/**
 * A preload that fills the host with equal parts of heap objects and Buffers, because each has its own cost. The
 * garbage collector walks the objects, but Node keeps its heap out of a fork, so only the Buffers slow a spawn.
 */
const BALLAST = `
  const { randomBytes } = require("node:crypto");
  globalThis.ballast = [];
  // Worker threads run preloads too, and the process is already full by then.
  while (require("node:worker_threads").isMainThread && process.memoryUsage.rss() < ${HOST_BYTES}) {
    const bytes = randomBytes(${MiB});
    const messages = Array.from({ length: ${KiB} }, (_, id) => ({
      id,
      text: bytes.toString("latin1", id * ${KiB}, (id + 1) * ${KiB}),
    }));
    ballast.push(bytes, messages);
  }`;

type Call = <T>(method: string, params?: object) => Promise<T>;

/** A client that makes one call at a time. */
async function connect(url: string, token: string): Promise<Call> {
  const socket = new WebSocket(url);
  await once(socket, "message");
  const call: Call = (method, params = {}) =>
    new Promise((resolve, reject) => {
      socket.on("message", function onFrame(data) {
        const frame: ServerFrame = JSON.parse(String(data));
        if (frame.type !== "res") return;
        socket.off("message", onFrame);
        if (frame.ok) resolve(frame.payload as never);
        else reject(new Error(frame.error.message));
      });
      socket.send(JSON.stringify({ type: "req", id: method, method, params }));
    });
  const client = { id: "cli", version: "0", platform: process.platform, mode: "cli" };
  const versions = { minProtocol: PROTOCOL_VERSION, maxProtocol: PROTOCOL_VERSION };
  await call("connect", {
    ...versions,
    client,
    role: "operator",
    scopes: ["operator.admin"],
    auth: { token },
  });
  return call;
}

interface Host {
  connect(): Promise<Call>;
  residentMiB(): Promise<number>;
}

async function withHost(
  stateDir: string,
  nodeFlags: string[],
  work: (host: Host) => Promise<void>,
): Promise<void> {
  const server = spawn(process.execPath, [...nodeFlags, CLI, "serve", "--port", "0", "--json"], {
    env: { ...ENV, OPENCLAW_STATE_DIR: stateDir },
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [line] = await once(createInterface(server.stdout), "line");
    const { url, token } = JSON.parse(line);
    await work({
      connect: () => connect(url, token),
      residentMiB: async () =>
        Math.round(Number(await run("ps", ["-o", "rss=", "-p", `${server.pid}`])) / KiB),
    });
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

function createWorktree(admin: Call, tree: Tree): Promise<WorktreeRecord> {
  return admin("worktrees.create", { repoRoot: tree.path, baseRef: BASE });
}

/** Times a create, a removal and a restore in a host that has nothing else to do. */
async function benchVerbs(report: Report, tree: Tree, directory: string): Promise<void> {
  const stateDir = join(directory, "gateway");
  await withHost(stateDir, [], async (host) => {
    const admin = await host.connect();
    const create = (): Promise<WorktreeRecord> => createWorktree(admin, tree);
    // The rows are for a host that has been running, so its first create is not timed.
    await create();

    async function sample<T>(row: string, baseline: string, call: () => Promise<T>): Promise<T> {
      await cli(stateDir, "warm", tree.path, "--base-ref", BASE);
      await quiesce();
      const [wait, result] = await timed(call);
      report.add(`Gateway: ${row}, ${tree.fileCount} files`, baseline, wait);
      return result;
    }
    const [add, remove, reference] = [
      "git worktree add",
      "git worktree remove --force",
      join(directory, "reference"),
    ];
    const { id, path } = await sample("create", add, create);
    await tree.edit(path, 2);
    await sample("remove", remove, () => admin("worktrees.remove", { id }));
    await sample("restore", add, () => admin("worktrees.restore", { id }));
    await tree.verify(path, 2);
    await cli(stateDir, "warm", tree.path, "--base-ref", BASE);
    report.baseline(add, (await timed(() => git(tree.path, "worktree", "add", "--detach", reference)))[0]);
    await sampleBaseline(report, remove, () => tree.removeWithGit(reference));
  });
}

/** Has each client list on a fixed schedule until `work` ends, and gives the latency of every call. */
async function listDuring(clients: Call[], work: Promise<unknown>): Promise<number[]> {
  const latencies: number[] = [];
  const start = performance.now();
  let working = true;
  const listing = clients.map(async (call, index) => {
    for (let due = start + (index * INTERVAL_MS) / clients.length; working; due += INTERVAL_MS) {
      const overdue = performance.now() - due;
      if (overdue < 0) await sleep(-overdue);
      const [wait] = await timed(() => call("worktrees.list"));
      // A call counts the time that a late answer held it back, or a long stall would spoil only one sample.
      latencies.push(wait + Math.max(0, overdue));
    }
  });
  const finished = work.finally(() => {
    working = false;
  });
  await Promise.all([finished, ...listing]);
  return latencies;
}

/** Makes the first create, then edits, removes and creates for `WORK_MS`. Gives the ids of what it removed. */
async function createAndRemove(admin: Call, tree: Tree): Promise<string[]> {
  const removed: string[] = [];
  let end: number | undefined;
  do {
    const { id, path } = await createWorktree(admin, tree);
    end ??= performance.now() + WORK_MS;
    await tree.edit(path, 2);
    // These are loose files, because a snapshot may take an ignored directory whole and not write it to the registry.
    await inTurn(IGNORED.files, (number) =>
      writeFile(join(path, `${number}${IGNORED.suffix}`), randomBytes(IGNORED.bytesEach)),
    );
    await admin("worktrees.remove", { id });
    removed.push(id);
  } while (performance.now() < end);
  return removed;
}

/** Measures how a large host's answers to others hold up while it creates and removes. */
async function benchResponsiveness(report: Report, tree: Tree, directory: string): Promise<void> {
  const preload = join(directory, "ballast.cjs");
  await writeFile(preload, BALLAST);
  await appendFile(join(tree.path, ".git", "info", "exclude"), `*${IGNORED.suffix}\n`);
  await withHost(join(directory, "large-host"), ["--require", preload], async (host) => {
    const [admin, clients] = [await host.connect(), await atOnce(CLIENTS, host.connect)];
    await quiesce();
    const sizeBefore = await host.residentMiB();
    const work = createAndRemove(admin, tree);
    const [elapsed, latencies] = await timed(() => listDuring(clients, work));
    const sizeAfter = await host.residentMiB();

    // Removals that dropped the ignored files would have spared the host most of the work.
    const removed = await work;
    const { path } = await admin<WorktreeRecord>("worktrees.restore", { id: removed.at(-1) });
    await tree.verify(path, 2);
    const restored = (await readdir(path)).filter((name) => name.endsWith(IGNORED.suffix));
    if (restored.length !== IGNORED.files) throw new Error(`${path} came back without its ignored files.`);

    const [p50, p99, longest] = [0.5, 0.99, 1].map((fraction) => percentile(latencies, fraction).toFixed(1));
    report.note(
      `Gateway: ${CLIENTS} clients listing every ${INTERVAL_MS} ms in a host of ${sizeBefore} MiB (${sizeAfter} at the end), ` +
        `during ${removed.length} creates and removals of ${tree.fileCount} files in ${Math.round(elapsed / 1000)} s: ` +
        `median ${p50} ms, p99 ${p99} ms (target: under ${TARGET_P99_MS}), longest ${longest} ms, over ${latencies.length} calls.`,
    );
  });
}

/** Each part has its own host and state, so that neither pays for the background work of the other. */
export async function benchGateway(report: Report, tree: Tree, directory: string): Promise<void> {
  await benchVerbs(report, tree, directory);
  await benchResponsiveness(report, tree, directory);
}
