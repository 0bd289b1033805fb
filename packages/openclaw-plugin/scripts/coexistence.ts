import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MethodResult, WorktreeRecord } from "@openclaw/worktrees-core/protocol";
import { CHANGED_EVENT, PROGRESS_EVENT } from "../src/names.ts";
import { type Stock, succeeds, until } from "./stock.ts";

const PRODUCTS = [
  { product: "stock", prefix: "" },
  { product: "ours", prefix: "managed." },
];

function templates({ stateDir }: Stock): string[] {
  const folder = join(stateDir, "worktrees/.templates");
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Each product gets one live worktree and one snapshot, both with uncommitted work. */
async function populate(stock: Stock, product: string, prefix: string): Promise<WorktreeRecord> {
  const { admin, repoRoot } = stock;
  const create = async (name: string) => {
    const record = await admin.request<WorktreeRecord>(`${prefix}worktrees.create`, { repoRoot, name });
    writeFileSync(join(record.path, "work.txt"), name);
    return record;
  };
  const earlier = templates(stock);
  await create(`${product}-live`);
  const saved = await create(`${product}-saved`);
  const removal = await admin.request(`${prefix}worktrees.remove`, { id: saved.id });
  assert.deepEqual(removal, { removed: true, snapshotRef: `refs/openclaw/snapshots/${saved.id}` });
  assert(
    templates(stock).length > earlier.length || !process.env.WORKTREES_TEST_BTRFS,
    `${product} made no template. Is /usr/bin/git recent?`,
  );
  assert(earlier.every((name) => templates(stock).includes(name)));
  console.log(`ok  ${prefix}worktrees.create and .remove`);
  return saved;
}

/** Our own prepared checkouts come and go in the background, so `.templates` is compared by stock's names alone. */
function everything(stock: Stock): object {
  const { stateDir, repoRoot, git } = stock;
  const root = join(stateDir, "worktrees");
  const files = readdirSync(root)
    .filter((name) => name !== ".templates")
    .flatMap((name) => readdirSync(join(root, name), { recursive: true, encoding: "utf8" }));
  return {
    files: files.sort(),
    templates: templates(stock).filter((name) => /^(template-|aside-|[\da-f]{8}-)/.test(name)),
    refs: git(repoRoot, "for-each-ref"),
    registrations: git(repoRoot, "worktree", "list", "--porcelain"),
  };
}

export async function checkCoexistence(stock: Stock): Promise<void> {
  const { admin, writer, repoRoot } = stock;
  const saved: WorktreeRecord[] = [];
  for (const { product, prefix } of PRODUCTS) saved.push(await populate(stock, product, prefix));
  assert.match(
    readFileSync(join(stock.folder, "gateway.log"), "utf8"),
    /managed-worktrees: cleanup completed/,
  );
  console.log("ok  the plugin's scheduler ran at start");

  await until("a change reaches a writer", () => writer.events.includes(CHANGED_EVENT));
  assert(admin.events.includes(PROGRESS_EVENT) && !writer.events.includes(PROGRESS_EVENT));
  console.log("ok  a change reaches every client, and progress only the caller");

  for (const name of ["stock-live", "stock-saved"])
    await assert.rejects(admin.managed("worktrees.create", { repoRoot, name }), /OpenClaw's own/);
  console.log("ok  a create keeps off the names of stock's worktrees, live or removed");

  assert.equal((await stock.cli<{ ready: boolean }>("managed-worktrees", "warm", repoRoot)).ready, true);
  console.log("ok  openclaw managed-worktrees warm");

  const before = everything(stock);
  for (const { product, prefix } of PRODUCTS) {
    const { removed, snapshotsPruned } = await admin.request<MethodResult<"worktrees.gc">>(
      `${prefix}worktrees.gc`,
    );
    assert.deepEqual([removed, snapshotsPruned, everything(stock)], [[], 0, before]);
    console.log(`ok  ${prefix}worktrees.gc (${product}) kept every file and every ref`);
  }

  for (const [index, { product, prefix }] of PRODUCTS.entries()) {
    const { path } = await admin.request<WorktreeRecord>(`${prefix}worktrees.restore`, {
      id: saved[index]?.id,
    });
    assert.equal(readFileSync(join(path, "work.txt"), "utf8"), `${product}-saved`);
    const { worktrees } = await admin.request<MethodResult<"worktrees.list">>(`${prefix}worktrees.list`);
    assert.deepEqual(worktrees.map(({ name }) => name).sort(), [`${product}-live`, `${product}-saved`]);
    console.log(`ok  ${prefix}worktrees.restore gave the work back, and .list has only its own`);
  }
}

/** It changes the agents, so it comes last. */
export async function checkScopes({ writer, repoRoot, home, stateDir, setAgents }: Stock): Promise<void> {
  const mayRead = (path: string) =>
    succeeds(writer.managed("worktrees.branches", { repoRoot: path, includeRepositoryStatus: true }));
  const other = join(home, "other");
  mkdirSync(other);
  assert.deepEqual([await mayRead(repoRoot), await mayRead(other)], [true, false]);
  await assert.rejects(writer.managed("worktrees.create", { repoRoot }), /operator\.admin/);
  console.log("ok  a writer reads branches in the agent's workspace only, and cannot create");

  setAgents({ main: { workspace: other } });
  await until("a writer may read the new workspace", () => mayRead(other));
  assert.equal(await mayRead(repoRoot), false);
  console.log("ok  scope follows a change of workspace");

  setAgents(undefined);
  await until("a writer may read the default workspace", () => mayRead(join(stateDir, "workspace")));
  console.log("ok  with no agent configured, the workspace is the default one");
}
