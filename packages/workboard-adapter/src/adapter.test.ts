import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NAME_PATTERN } from "@openclaw/worktrees-core/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, SCRIPTS } from "../../core/test/scene.ts";
import { cardFor, FULL_HOST, openBoard } from "../test/board.ts";
import { namesFor } from "./card-worktree.ts";
import { accessFor, WorkboardAdapter } from "./index.ts";

const stored = (card) => card.metadata.automation.workspace;
const locked = ({ git, repo }) =>
  git(repo, "worktree", "list", "--porcelain").includes("locked openclaw pid=");

test("a card runs in its own worktree, which goes only when nothing would be lost", async () => {
  const board = openBoard(SCRIPTS);
  const { dispatch, finish, host, repo, git, scriptLog } = board;
  const source = { kind: "worktree", path: repo, branch: "main" };
  const card = cardFor("Card_7", source);

  const { workspace } = await dispatch(card);
  const { path } = await board.worktrees.get({ id: "wb-card-7" });
  const running = {
    kind: "worktree",
    path,
    branch: "openclaw/wb-card-7",
    sourcePath: repo,
    sourceBranch: "main",
  };
  expect([workspace, stored(card)]).toEqual([running, running]);
  expect(host.startRun).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ id: "Card_7" }), path);
  expect([locked(board), scriptLog()]).toEqual([true, ["setup"]]);
  expect((await dispatch(card)).reason.code).toBe("already-claimed");

  writeFileSync(join(path, "work.txt"), "work");
  expect((await finish(card)).cleanup.outcome).toBe("retained-dirty");
  expect([locked(board), stored(card)]).toEqual([false, running]);

  expect((await dispatch(card)).workspace).toEqual(running);
  git(path, "add", "work.txt");
  git(path, "commit", "--message", "Work");
  expect((await finish(card)).cleanup.outcome).toBe("retained-unpushed");

  await dispatch(card);
  git(path, "push", "origin", "HEAD");
  expect(await finish(card)).toMatchObject({ removed: true, cleanup: { outcome: "removed-lossless" } });
  expect([existsSync(path), stored(card), scriptLog()]).toEqual([false, source, ["setup", "teardown"]]);
  expect(await finish(card)).toBeUndefined();

  await dispatch(card);
  expect(readFileSync(join(path, "work.txt"), "utf8")).toBe("work");
  await finish(card);
});

test("cards whose ids normalise alike never share a worktree, and each keeps its own", async () => {
  const { dispatch, finish, repo, worktrees, advance } = openBoard();
  const cards = ["A_1", "a.1", "a-1"].map((id) => cardFor(id, { path: repo }));
  const paths = (await Promise.all(cards.map((card) => dispatch(card)))).map((one) => one.workspace.path);
  expect(new Set(paths).size).toBe(3);

  const plain = paths.findIndex((path) => path.endsWith("wb-a-1"));
  const other = (plain + 1) % 3;
  await finish(cards[plain]);
  advance(31 * DAY);
  expect((await worktrees.gc()).snapshotsPruned).toBe(1);
  await finish(cards[other]);
  expect((await dispatch(cards[other])).workspace.path).toBe(paths[other]);
});

test("any card id gives valid names, and different ids give different unique names", () => {
  const id = fc.tuple(fc.constantFrom("", "x".repeat(70)), fc.string({ unit: "binary", minLength: 1 }));
  fc.assert(
    fc.property(id, id, (one, other) => {
      const [a, b] = [one.join(""), other.join("")];
      for (const name of namesFor(a)) expect(name).toMatch(NAME_PATTERN);
      expect(namesFor(a)[1] === namesFor(b)[1]).toBe(a === b);
    }),
    { seed: 8 },
  );
});

test.each(["startRun", "setWorkspace"])("a start that fails in %s releases the card", async (step) => {
  const board = openBoard();
  const card = cardFor("1", { path: board.repo });
  board.host[step].mockRejectedValueOnce(new Error("host is down"));
  expect((await board.dispatch(card)).reason).toMatchObject({
    code: "start-failed",
    message: "host is down",
  });
  expect(await board.worktrees.list()).toMatchObject([{ status: "removed" }]);
  expect([board.claimed.size, stored(card)]).toEqual([0, { kind: "worktree", path: board.repo }]);
  expect((await board.dispatch(card)).started).toBe(true);
});

test("a bad card is refused with its cause, and leaves nothing", async () => {
  const { dispatch, repo, dir, claimed, worktrees, host } = openBoard();
  for (const [card, code, message] of [
    [{ id: "1", metadata: 7 }, "invalid-card", /metadata/],
    [cardFor("", { path: repo }), "invalid-card", /id/],
    [cardFor("1", { path: "app" }), "invalid-card", /absolute/],
    [cardFor("1", { kind: "cloud", path: repo }), "invalid-card", /kind/],
    [cardFor("1", { path: repo }, { unrestricted: false }), "invalid-card", /roots/],
    [cardFor("1", { path: repo, branch: "nowhere" }), "worktree-failed", /nowhere/],
    [cardFor("1", { path: dir }), "worktree-failed", /repository/],
  ]) {
    expect((await dispatch(card)).reason).toMatchObject({ code, message: expect.stringMatching(message) });
  }
  expect([claimed.size, await worktrees.list(), host.startRun.mock.calls]).toEqual([0, [], []]);
});

test("a card that does not record who chose its path never runs with the whole host", async () => {
  const { dispatch, repo, host } = openBoard();
  for (const kind of ["worktree", "dir"]) {
    const card = { id: kind, metadata: { automation: { workspace: { kind, path: repo } } } };
    expect((await dispatch(card)).reason.code).toBe("access-unknown");
    expect(host.claim).not.toHaveBeenCalledWith(kind);
    expect((await dispatch(card, accessFor(["operator.write"], [repo]))).workspace.kind).toBe("dir");
  }
});

test("a card with no workspace runs in its agent's, and the host gets the whole card", async () => {
  const { dispatch, finish, repo, host, worktrees } = openBoard();
  const text = { title: "Fix it", notes: "Soon" };
  for (const card of [
    { id: "1", ...text },
    { id: "2", ...text, metadata: { links: [], automation: { skills: ["git"] } } },
    { id: "3", ...text, metadata: { automation: { workspace: { kind: "scratch" } } } },
  ]) {
    expect((await dispatch(card)).workspace).toEqual({ kind: "dir", path: repo });
    expect(host.startRun).toHaveBeenLastCalledWith(card, repo);
    expect(await finish(card)).toBeUndefined();
  }
  expect([await worktrees.list(), host.setWorkspace.mock.calls]).toEqual([[], []]);
  host.sandbox.mockRejectedValue(new Error("no engine"));
  expect((await dispatch({ id: "4" }, accessFor(["operator.write"], [repo]))).reason.code).toBe(
    "sandbox-unknown",
  );
  host.agentWorkspace.mockResolvedValue(undefined);
  expect((await dispatch({ id: "5" })).reason.code).toBe("not-agent-workspace");
});

test("a card that was emptied during its run still releases its worktree", async () => {
  const board = openBoard(SCRIPTS);
  await board.dispatch(cardFor("1", { path: board.repo }));
  const writer = accessFor(["operator.write"], [board.repo]);
  expect((await board.finish({ id: "1" }, writer)).removed).toBe(true);
  expect(board.scriptLog()).toEqual(["setup"]);
});

test("after a restart, a card ends its own worktree and no other", async () => {
  const { dispatch, finish, repo, worktrees, host } = openBoard();
  const card = cardFor("1", { path: repo });
  const { workspace } = await dispatch(card);
  writeFileSync(join(workspace.path, "work.txt"), "work");
  await finish(card);
  rmSync(join(workspace.path, "work.txt"));

  const restarted = new WorkboardAdapter(worktrees, host);
  expect(await restarted.finish(cardFor("2", workspace), FULL_HOST)).toBeUndefined();
  expect(existsSync(workspace.path)).toBe(true);
  expect((await restarted.finish(card, FULL_HOST)).removed).toBe(true);
  expect(stored(card)).toEqual({ kind: "worktree", path: repo });
});
