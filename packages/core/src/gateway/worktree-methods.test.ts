import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ADMIN, openGateway, READ } from "../../test/gateway.ts";
import { breakSnapshots, script, write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { recordSchema } from "../protocol/index.ts";

test("a worktree's life, in stock's shapes and in ours", async () => {
  const { gateway, repo, workspaces } = openGateway();
  const record = await gateway.call("worktrees.create", { repoRoot: repo, name: "fix" }, ADMIN);
  const { id, path } = record;
  expect(record).toMatchObject({ ownerKind: "manual", branch: "openclaw/fix" });
  expect(Object.keys(recordSchema.shape)).toEqual(expect.arrayContaining(Object.keys(record)));
  expect(await gateway.call("worktrees.list", undefined, READ)).toEqual({ worktrees: [record] });

  writeFileSync(join(path, "new.txt"), "work\n");
  expect(await gateway.call("worktrees.details", { ids: [id] }, READ)).toMatchObject({
    details: [{ id, changedFiles: 1, unpushedCommits: 0, running: false, keptBecause: "manual" }],
  });
  expect(await gateway.call("worktrees.removal.preview", { id }, READ)).toMatchObject({ saved: ["new.txt"] });

  const snapshotRef = `refs/openclaw/snapshots/${id}`;
  expect(await gateway.call("worktrees.remove", { id }, ADMIN)).toEqual({ removed: true, snapshotRef });
  expect(await gateway.call("worktrees.overview", {}, READ)).toMatchObject({
    worktrees: [{ id, status: "removed", expiresAt: expect.any(Number) }],
    workspaces,
  });
  expect((await gateway.call("worktrees.diff", { id }, READ)).patch).toContain("+work");

  expect(await gateway.call("worktrees.restore", { id }, ADMIN)).not.toHaveProperty("status");
  expect(readFileSync(join(path, "new.txt"), "utf8")).toBe("work\n");
});

test("a failed snapshot is an answer, and force goes on", async () => {
  const scene = openGateway();
  const { id, path } = await scene.gateway.call("worktrees.create", { repoRoot: scene.repo }, ADMIN);
  breakSnapshots(scene.repo);
  const remove = (force) => scene.gateway.call("worktrees.remove", { id, force }, ADMIN);
  expect(await remove(false)).toEqual({ removed: false, snapshotError: expect.any(String) });
  expect(existsSync(path)).toBe(true);
  expect(await remove(true)).toEqual({ removed: true, snapshotError: expect.any(String) });
});

test("errors name their cause and the next step", async () => {
  const { gateway, repo, worktrees } = openGateway();
  for (const [method, params, code, cause, message] of [
    ["constructor", {}, "INVALID_REQUEST", "UNKNOWN_METHOD", /constructor/],
    ["worktrees.list", [], "INVALID_REQUEST", "INVALID_PARAMS", /expected object/],
    ["worktrees.create", {}, "INVALID_REQUEST", "INVALID_PARAMS", /repoRoot: .*expected string/],
    ["worktrees.create", { repoRoot: "app" }, "INVALID_REQUEST", "INVALID_PARAMS", /absolute/],
    ["worktrees.create", { repoRoot: `${repo}\0` }, "INVALID_REQUEST", "INVALID_PARAMS", /absolute/],
    ["worktrees.create", { repoRoot: repo, name: "../x" }, "INVALID_REQUEST", "INVALID_PARAMS", /lowercase/],
    ["worktrees.cleanup.set", { maxCount: -1 }, "INVALID_REQUEST", "INVALID_PARAMS", /maxCount/],
    ["worktrees.create", { repoRoot: repo, baseRef: "--help" }, "UNAVAILABLE", "invalid-base", /--help/],
    ["worktrees.restore", { id: "nothing" }, "UNAVAILABLE", "not-found", /^WorktreeError: .*nothing/],
  ]) {
    const error = await gateway.call(method, params, ADMIN).catch((thrown) => thrown);
    expect(JSON.parse(JSON.stringify(error))).toEqual({
      code,
      message: expect.stringMatching(message),
      details: {
        code: cause,
        hint: expect.stringMatching(/\w/),
        field: message.source === "absolute" ? "repoRoot" : undefined,
      },
    });
  }
  expect(await worktrees.list()).toEqual([]);
});

test("a failed setup shows its output to the caller alone", async () => {
  const { gateway, repo } = openGateway({
    ".openclaw/worktree-setup.sh": script("echo private output\nexit 3"),
  });
  const [own, broadcast] = [[], []];
  const stop = gateway.subscribe((event) => broadcast.push(event));
  const params = { repoRoot: repo, name: "bad" };
  const call = gateway.call("worktrees.create", params, { ...ADMIN, send: (event) => own.push(event) });
  await expect(call).rejects.toMatchObject({
    message: expect.stringContaining("private output"),
    details: { code: "setup-failed" },
  });
  const progress = { step: "setup", output: true, message: expect.stringContaining("private output") };
  expect(own).toContainEqual({
    event: "worktrees.progress",
    payload: { method: "worktrees.create", params, progress },
  });

  await gateway.call("worktrees.cleanup.set", { maxCount: 5 }, ADMIN);
  await vi.waitFor(() => expect(broadcast).not.toEqual([]), 10_000);
  stop();
  for (const event of broadcast) expect(event).toEqual({ event: "worktrees.changed", payload: {} });
});

test("a fall back to local HEAD reaches the caller as a warning", async () => {
  const { gateway, repo, git, dir } = openGateway();
  git(repo, "remote", "set-url", "origin", join(dir, "gone"));
  const events = [];
  await gateway.call(
    "worktrees.create",
    { repoRoot: repo },
    { ...ADMIN, send: (event) => events.push(event) },
  );
  const warnings = events.filter(({ payload }) => payload.warning);
  expect(warnings.map(({ payload }) => payload.progress.message)).toEqual([expect.stringContaining("HEAD")]);
});

test("the limits are set one at a time, previewed, and applied", async () => {
  const { gateway, repo, worktrees, advance } = openGateway();
  const { id } = await worktrees.create({ repoRoot: repo, owner: { kind: "workboard", id: "1" } });
  advance(DAY);
  await worktrees.create({ repoRoot: repo });
  await gateway.call("worktrees.cleanup.set", { maxTotalSizeGb: 2.5 }, ADMIN);
  const limits = { maxCount: 1, maxTotalSizeGb: 2.5 };
  const change = { maxCount: 1, maxTotalSizeGb: undefined };
  expect(await gateway.call("worktrees.cleanup.set", change, ADMIN)).toEqual({ limits });

  expect(await gateway.call("worktrees.cleanup.preview", {}, READ)).toMatchObject({
    actions: [{ id, reason: "count" }],
  });
  expect(await gateway.call("worktrees.cleanup.get", {}, READ)).toMatchObject({
    limits,
    usage: { count: 2 },
  });
  expect(await gateway.call("worktrees.gc", {}, ADMIN)).toEqual({
    removed: [id],
    orphansDeleted: 0,
    snapshotsPruned: 0,
  });
});

test("a cleanup warns of the caches that it deleted, since its result has no room for them", async () => {
  const { gateway, worktrees, repo, advance } = openGateway({ ".gitignore": "node_modules/\n" });
  const { id, path } = await worktrees.create({ repoRoot: repo, name: "cart" });
  write(path, { "node_modules/a.js": "a\n" });
  await worktrees.remove({ id });
  await worktrees.settle();
  advance(8 * DAY);
  const send = vi.fn();
  await gateway.call("worktrees.gc", {}, { ...ADMIN, send });
  const progress = { step: "cleanup", message: "Deleted the caches of cart: node_modules/." };
  expect(send.mock.calls).toMatchObject([[{ payload: { progress, warning: true } }]]);
});

test("a cleanup that cannot finish answers UNAVAILABLE with its full result", async () => {
  const scene = openGateway();
  const { id } = await scene.worktrees.create({
    repoRoot: scene.repo,
    owner: { kind: "workboard", id: "1" },
  });
  breakSnapshots(scene.repo);
  scene.advance(8 * DAY);
  await expect(scene.gateway.call("worktrees.gc", {}, ADMIN)).rejects.toMatchObject({
    code: "UNAVAILABLE",
    details: { code: "CLEANUP_UNFINISHED", outcome: "partial", removed: [], issues: [{ id }] },
  });
});
