import { linkSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doWork, expectTidy, WORK_FILES, workIn } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { breakSnapshots, commit, git, script, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

onVolumes("a fresh start", ["plain", "btrfs"], (volume) => {
  test.each(["live", "removed"])("leaves a %s worktree restorable beside the new one", async (state) => {
    const world = makeWorld({ volume, files: WORK_FILES });
    const { worktrees, repoRoot } = world;
    const input = { repoRoot, name: "task", baseRef: "main" };
    const old = await worktrees.create(input);
    doWork(old.path);
    const { files, status } = workIn(old.path);
    if (state === "removed") await worktrees.remove(old);

    const fresh = await worktrees.create({ ...input, ifExists: "fresh" });
    expect(fresh).toMatchObject({ outcome: "created", path: old.path, branch: "openclaw/task" });
    expect(fresh.warnings).toEqual([expect.stringContaining(`restore ${old.id.slice(0, 8)}`)]);
    expect(pictureOf(fresh.path)).toEqual(pictureOf(repoRoot));
    const restored = await worktrees.restore({ id: "task-old", index: true });
    expect(restored).toMatchObject({ id: old.id, path: `${old.path}-old`, warnings: [] });
    expect(workIn(restored.path)).toEqual({
      files,
      status: status.replace("openclaw/task", "openclaw/task-old"),
    });
    await expectTidy(world);
  });

  test("does not leave the old one's settings and environment leading into the new one", async () => {
    const files = { ".gitignore": ".env\n.venv/\n", ".worktreeinclude": "/.env\n" };
    const { worktrees, repoRoot } = makeWorld({ volume, files });
    const read = (...parts: string[]) => readFileSync(join(...parts), "utf8");
    write(repoRoot, { ".env": `DB=${repoRoot}/dev.db\n` });
    const input = { repoRoot, name: "task", baseRef: "main" };
    const old = await worktrees.create(input);
    const settings = read(old.path, ".env");
    write(old.path, { ".venv/pyvenv.cfg": "", ".venv/app.pth": old.path, "notes.txt": old.path });
    linkSync(join(old.path, ".venv/app.pth"), join(old.path, ".venv/linked.txt"));

    await worktrees.create({ ...input, ifExists: "fresh" });
    const { path, warnings } = await worktrees.restore({ id: "task-old" });
    expect(warnings).toEqual([]);
    expect(read(path, ".env")).toBe(settings.replace("/task/", "/task-old/"));
    expect(read(path, ".venv/app.pth")).toBe(path);
    expect([read(path, "notes.txt"), read(path, ".venv/linked.txt")]).toEqual([old.path, old.path]);
    expect(read(old.path, ".env")).toBe(settings);
  });
});

test("a fresh start changes nothing if its base or branch is wrong, the owner is another, or the work cannot be saved", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { id } = await worktrees.create({ repoRoot, name: "task" });
  const input = { repoRoot, name: "task", ifExists: "fresh" };
  await expect(worktrees.create({ ...input, baseRef: "typo" })).rejects.toMatchObject({
    code: "invalid-base",
  });
  await expect(worktrees.create({ ...input, owner: { kind: "session", id: "s" } })).rejects.toMatchObject({
    code: "owner-mismatch",
  });
  await expect(worktrees.create({ ...input, branch: "main" })).rejects.toMatchObject({
    code: "branch-in-use",
  });
  await expect(worktrees.create({ ...input, branch: "main/next" })).rejects.toMatchObject({
    code: "branch-exists",
  });
  breakSnapshots(repoRoot);
  await expect(worktrees.create(input)).rejects.toMatchObject({ code: "snapshot-failed" });
  expect(await worktrees.list()).toMatchObject([{ id, name: "task", status: "active" }]);
});

test("a fresh start leaves a kept branch alone, and stays on a branch that was named", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const old = await worktrees.create({ repoRoot, name: "task" });
  const tip = commit(old.path, { "work.txt": "work\n" });
  await worktrees.remove({ id: old.id, keepBranch: true });
  expect((await worktrees.create({ repoRoot, name: "task", ifExists: "fresh" })).branch).toBe(
    "openclaw/task-2",
  );
  expect(git(repoRoot, "rev-parse", "openclaw/task")).toBe(tip);

  const named = { repoRoot, branch: "topic", ifExists: "fresh" };
  const first = await worktrees.create(named);
  expect(await worktrees.create(named)).toMatchObject({ name: "topic", branch: "topic", outcome: "created" });
  expect(await worktrees.get({ id: first.id })).toMatchObject({ name: "topic-old", status: "removed" });
});

test("a fresh start that fails later still says where the old work is", async () => {
  const { worktrees, repoRoot } = makeWorld();
  await worktrees.create({ repoRoot, name: "task" });
  write(repoRoot, { ".openclaw/worktree-setup.sh": script("exit 1") });
  await expect(
    worktrees.create({ repoRoot, name: "task", ifExists: "fresh", runSetup: true }),
  ).rejects.toMatchObject({
    code: "setup-failed",
    warnings: expect.arrayContaining([expect.stringContaining("is saved as task-old")]),
  });
});

test("a fresh start may come from inside the old worktree, or be based on it", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { path } = await worktrees.create({ repoRoot, name: "task" });
  const input = { name: "task", ifExists: "fresh" };
  for (const start of [
    { repoRoot: path, baseRef: "HEAD" },
    { repoRoot, baseRef: "openclaw/task" },
  ]) {
    const tip = commit(path, { "work.txt": start.baseRef });
    expect(await worktrees.create({ ...input, ...start })).toMatchObject({ path, baseRef: tip });
  }
  await worktrees.create({ ...input, repoRoot: path });
  expect(git(path, "rev-parse", "HEAD")).toBe(git(repoRoot, "rev-parse", "main"));
});
