import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { ADMIN, openGateway, WRITE } from "../../test/gateway.ts";
import { DAY } from "../../test/scene.ts";

function open() {
  const scene = openGateway();
  const create = (params) => scene.gateway.call("sessions.create", { worktree: true, ...params }, WRITE);
  return { ...scene, create, nameOf: async (params) => basename((await create(params)).worktree.path) };
}
const work = ({ path }) => join(path, "work.txt");

describe("a session's name", () => {
  test("comes from its label, with a number when that is taken", async () => {
    const { nameOf, git, repo } = open();
    git(repo, "branch", "openclaw/fix-the-login-2");
    const label = "Fix the Login!";
    const names = await Promise.all([nameOf({ label }), nameOf({ label })]);
    expect(names.sort()).toEqual(["fix-the-login", "fix-the-login-3"]);
    expect(await nameOf({ label, worktreeName: "mine" })).toBe("mine");
    expect(await nameOf({ label: "修正" })).toMatch(/^[a-z]+-[a-z]+$/);
    await nameOf({ label: "long ".repeat(100) });
    expect(await nameOf({ label: "long ".repeat(100) })).toMatch(/^(long-)+l-2$/);
  });

  test("is free for the next session once it is deleted, and not while it is archived", async () => {
    const { create, gateway, worktrees } = open();
    const { key, worktree } = await create({ worktreeName: "fix" });
    writeFileSync(work(worktree), "work");
    await gateway.call("sessions.patch", { key, archived: true }, WRITE);
    await expect(create({ worktreeName: "fix" })).rejects.toMatchObject({
      details: { code: "owner-mismatch" },
    });
    await gateway.call("sessions.delete", { key }, ADMIN);

    for (const params of [{ worktreeName: "fix" }, { label: "Fix" }, { key, worktreeName: "fix" }]) {
      const next = await create(params);
      expect(next.worktree).toMatchObject({ path: worktree.path, branch: "openclaw/fix" });
      expect(existsSync(work(next.worktree))).toBe(false);
      await gateway.call("sessions.delete", { key: next.key }, ADMIN);
    }
    expect(readFileSync(work(await worktrees.restore({ id: worktree.id })), "utf8")).toBe("work");
  });
});

test("the host gets its own params, and a key that nobody knows is refused", async () => {
  const { create, host } = open();
  const stored = vi.spyOn(host, "create");
  await expect(create({ region: "eu" })).rejects.toThrow('no param "region"');
  host.params = ["region"];
  await create({ model: "a/b", region: "eu", label: "Fix" });
  expect(stored).toHaveBeenCalledExactlyOnceWith(expect.anything(), { model: "a/b", region: "eu" }, WRITE);
});

describe("archiving", () => {
  test("saves and removes the session's worktrees, and unarchiving brings its own back", async () => {
    const { create, gateway, worktrees, repo } = open();
    const { key, worktree } = await create();
    const subtask = await worktrees.create({ repoRoot: repo, owner: { kind: "session", id: key } });
    writeFileSync(work(worktree), "work");
    const patch = (params) => gateway.call("sessions.patch", { key, ...params }, WRITE);
    await expect(patch({ archived: true, expectedSessionId: "old" })).rejects.toThrow("another session id");

    expect(await patch({ archived: true })).toMatchObject({ entry: { archivedAt: 1 } });
    expect([existsSync(worktree.path), existsSync(subtask.path)]).toEqual([false, false]);
    await expect(gateway.beginRun(key, WRITE)).rejects.toMatchObject({
      details: { code: "SESSION_ARCHIVED" },
    });

    mkdirSync(join(worktree.path, ".."), { recursive: true });
    writeFileSync(worktree.path, "in the way");
    await expect(patch({ archived: false })).rejects.toMatchObject({ details: { code: "path-exists" } });
    await expect(gateway.beginRun(key, WRITE)).rejects.toThrow("archived");
    rmSync(worktree.path);
    expect((await patch({ archived: false })).entry.archivedAt).toBeUndefined();
    expect(readFileSync(work(worktree), "utf8")).toBe("work");
  });

  test("reports a checkout that has to stay, which goes at the next try", async () => {
    const { create, gateway, worktrees } = open();
    const { key, worktree } = await create();
    expect(await gateway.removeIfEnded(key, WRITE)).toEqual([]);
    const run = await worktrees.beginRun({ id: worktree.id });
    const { worktreePreserved } = await gateway.call("sessions.patch", { key, archived: true }, WRITE);
    expect(worktreePreserved).toEqual({ ...worktree, reason: "busy" });
    await run.release();
    expect([await gateway.removeIfEnded(key, WRITE), existsSync(worktree.path)]).toEqual([[], false]);
  });
});

describe("an empty worktree", () => {
  test("has a private repository, which lasts as long as its last snapshot", async () => {
    const { create, gateway, worktrees, advance, git } = open();
    const [one, other] = [
      await create({ worktreeSource: "empty" }),
      await create({ worktreeSource: "empty" }),
    ];
    const { repoRoot } = one.entry.worktree;
    expect(readdirSync(one.entry.cwd)).toEqual([".git"]);
    expect(other.entry.worktree.repoRoot).not.toBe(repoRoot);
    writeFileSync(work(one.worktree), "work");
    await worktrees.remove({ id: one.worktree.id });
    await worktrees.gc();
    expect(readFileSync(work(await worktrees.restore({ id: one.worktree.id })), "utf8")).toBe("work");

    await worktrees.remove({ id: one.worktree.id });
    await gateway.call("sessions.delete", { key: other.key }, ADMIN);
    await worktrees.purge({ id: other.worktree.id });
    expect(readdirSync(join(repoRoot, ".."))).toEqual([basename(repoRoot)]);
    advance(31 * DAY);
    expect(await worktrees.gc()).toMatchObject({ outcome: "completed", snapshotsPruned: 1 });
    expect(existsSync(repoRoot)).toBe(false);

    const run = await gateway.beginRun(one.key, WRITE);
    expect([readdirSync(run.cwd), git(run.cwd, "remote")]).toEqual([[".git"], ""]);
    await run.end();
  });

  test("keeps its repository for a git worktree that someone added, and leaves none after a refusal", async () => {
    const { create, worktrees, git, dir } = open();
    await expect(create({ worktreeSource: "empty", worktreeBaseRef: "main" })).rejects.toThrow("no base");
    await expect(create({ worktreeSource: "empty", worktree: false })).rejects.toThrow("need a worktree");
    await expect(worktrees.createEmpty({ name: "Bad" })).rejects.toMatchObject({ code: "invalid-name" });
    expect(readdirSync(join(worktrees.stateDir, "empty-sources"))).toEqual([]);

    const { id, path } = await worktrees.createEmpty();
    git(path, "worktree", "add", join(dir, "theirs"));
    await worktrees.remove({ id });
    await worktrees.purge({ id });
    expect(git(join(dir, "theirs"), "branch", "--show-current")).toBe("theirs");
  });
});
