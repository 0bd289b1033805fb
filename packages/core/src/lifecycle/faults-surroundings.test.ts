import { chmodSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { doWork, expectTidy, WORK_FILES, workIn } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { commit, git, makeRepository, script, TEST_ENV, write } from "../../test/repository.ts";
import { needsLinks } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { RETENTION_MS } from "../config/limits.ts";
import { withForwardSlashes } from "../system/platform.ts";

async function withWork(options) {
  const world = makeWorld({ files: WORK_FILES, ...options });
  const input = { repoRoot: world.repoRoot, name: "task", owner: { kind: "session", id: "s" } } as const;
  const { id, path } = await world.worktrees.create(input);
  doWork(path);
  return { ...world, world, input, id, path, work: workIn(path) };
}

onVolumes("branches that are not ours", ["plain", "btrfs"], (volume) => {
  test.each(["openclaw/task", "openclaw", "openclaw/task/more"])(
    "%s is untouched by a create",
    async (branch) => {
      const { worktrees, repoRoot } = makeWorld({ volume });
      git(repoRoot, "branch", branch);
      await expect(worktrees.create({ repoRoot, name: "task" })).rejects.toMatchObject({
        code: "branch-exists",
        hint: expect.stringContaining(`git branch -m ${branch} `),
      });
      expect(git(repoRoot, "branch", "--format=%(refname:short)")).toBe(`main\n${branch}`);
      expect(await worktrees.list()).toEqual([]);
    },
  );

  test("one that is made in the middle of a create is untouched", async () => {
    const world = makeWorld({
      volume,
      onJournalStep: (step) => step === "create:registered" && git(world.repoRoot, "branch", "openclaw/task"),
    });
    await expect(world.worktrees.create({ repoRoot: world.repoRoot, name: "task" })).rejects.toMatchObject({
      code: "branch-exists",
    });
    git(world.repoRoot, "branch", "-d", "openclaw/task");
    await expectTidy(world);
  });

  test.each([
    ["openclaw/task", "openclaw/task-2"],
    ["openclaw", "openclaw-task-2"],
  ])("with %s made since the removal, the work comes back on %s", async (taken, branch) => {
    const { worktrees, repoRoot, id, path } = await withWork({ volume });
    const [head, files] = [git(path, "rev-parse", "HEAD"), pictureOf(path)];
    await worktrees.remove({ id });
    git(repoRoot, "branch", taken);
    expect(await worktrees.restore({ id })).toMatchObject({
      branch,
      warnings: [expect.stringContaining(branch)],
    });
    expect([git(path, "branch", "--show-current"), git(path, "rev-parse", "HEAD")]).toEqual([branch, head]);
    expect(pictureOf(path)).toEqual(files);
    await worktrees.remove({ id });
    expect(git(repoRoot, "rev-parse", taken)).toBe(git(repoRoot, "rev-parse", "main"));
  });
});

onVolumes("things moved or deleted by hand", ["plain", "btrfs"], (volume) => {
  test.each([
    ["the checkout", ({ path }) => rmSync(path, { recursive: true })],
    ["the whole root", ({ path }) => rmSync(dirname(dirname(path)), { recursive: true })],
    [
      "the checkout and its registration",
      ({ repoRoot, path }) => git(repoRoot, "worktree", "remove", "-ff", path),
    ],
  ])("without %s, it is missing, and a removal saves its commits", async (_, destroy) => {
    const scene = await withWork({ volume });
    const { world, worktrees, repoRoot, input, id, path } = scene;
    const head = git(path, "rev-parse", "HEAD");
    await worktrees.settle();
    destroy(scene);
    expect(await worktrees.list()).toMatchObject([{ id, status: "missing" }]);
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
    expect(git(repoRoot, "branch", "--list", "openclaw/*")).toBe("");
    git(repoRoot, "reflog", "expire", "--expire=now", "--all");
    git(repoRoot, "gc", "-q", "--prune=now");
    await worktrees.create(input);
    expect(git(path, "rev-parse", "HEAD")).toBe(head);
    await expectTidy(world);
  });

  test("a checkout that git has moved is not taken for deleted", async () => {
    const { worktrees, repoRoot, directory, id, path, work } = await withWork({ volume });
    git(repoRoot, "worktree", "move", path, join(directory, "elsewhere"));
    await expect(worktrees.remove({ id, force: true })).rejects.toMatchObject({ code: "moved" });
    expect(workIn(join(directory, "elsewhere"))).toEqual(work);
  });

  test("while the source is away everything waits, and after a repair it all works", async () => {
    const { world, worktrees, repoRoot, directory, clock, input, id, path, work } = await withWork({
      volume,
    });
    const old = await worktrees.create({ repoRoot, name: "old" });
    await worktrees.remove(old);
    const moved = join(directory, "moved");
    renameSync(repoRoot, moved);
    clock.now += 2 * RETENTION_MS;
    expect(await worktrees.gc()).toMatchObject({ outcome: "deferred", removed: [], snapshotsPruned: 0 });
    await expect(worktrees.remove({ id })).rejects.toMatchObject({ code: "source-unavailable" });
    await expect(worktrees.restore(old)).rejects.toMatchObject({ code: "source-unavailable" });

    git(moved, "worktree", "repair");
    expect(await worktrees.create({ ...input, repoRoot: moved })).toMatchObject({ id, repoRoot: moved });
    await worktrees.restore(old);
    await worktrees.remove({ id });
    await worktrees.restore({ id, index: true });
    expect(workIn(path)).toEqual(work);
    await expectTidy(world, [moved]);
  });

  test("a removed worktree follows its moved source, and not another repository", async () => {
    const { worktrees, repoRoot, directory, input, id, path } = await withWork({ volume });
    const files = pictureOf(path);
    await worktrees.remove({ id });
    renameSync(repoRoot, join(directory, "moved"));
    await expect(worktrees.restore({ id })).rejects.toMatchObject({
      hint: expect.stringContaining("--name task"),
    });
    const other = await worktrees.create({ ...input, repoRoot: makeRepository(join(directory, "other")) });
    expect(other.id).not.toBe(id);
    expect(await worktrees.create({ ...input, repoRoot: join(directory, "moved") })).toMatchObject({ id });
    expect(pictureOf(path)).toEqual(files);
  });

  test("while the root is away, cleanup neither evicts nor expires what it holds", async () => {
    const { worktrees, repoRoot, stateDir, clock, id, path, work } = await withWork({ volume });
    await worktrees.create({ repoRoot, owner: { kind: "session", id: "idle" } });
    await worktrees.remove({ id });
    await worktrees.settle();
    const root = join(stateDir, "worktrees");
    renameSync(root, `${root}-unmounted`);
    clock.now += 2 * RETENTION_MS;
    expect(await worktrees.gc()).toMatchObject({ outcome: "deferred", removed: [], snapshotsPruned: 0 });
    renameSync(`${root}-unmounted`, root);
    await worktrees.restore({ id, index: true });
    expect(workIn(path)).toEqual(work);
  });

  test("a source replaced by another repository is not harmed, and nor is the checkout", async () => {
    const { worktrees, repoRoot, id, path } = await withWork({ volume });
    const files = pictureOf(path);
    rmSync(repoRoot, { recursive: true });
    makeRepository(repoRoot, { other: "other\n" });
    expect(await worktrees.remove({ id })).toMatchObject({ removed: false });
    expect(pictureOf(path)).toEqual(files);
    expect(git(repoRoot, "worktree", "list")).not.toContain(withForwardSlashes(path));
    git(repoRoot, "fsck");
  });

  test("a new origin URL changes nothing for existing worktrees", async () => {
    const { world, worktrees, repoRoot, directory, input, id, path, work } = await withWork({ volume });
    git(repoRoot, "remote", "add", "origin", join(directory, "new-origin"));
    expect(await worktrees.create(input)).toMatchObject({ id, path });
    await worktrees.remove({ id });
    await worktrees.restore({ id, index: true });
    expect(workIn(path)).toEqual(work);
    await expectTidy(world);
  });
});

onVolumes("what lies outside a checkout", ["plain", "btrfs"], (volume) => {
  test("links are not followed, and read-only directories are deleted", async () => {
    needsLinks();
    const { world, worktrees, directory, id, path } = await withWork({ volume });
    const outside = join(directory, "outside");
    write(outside, { "inner/precious": "precious\n" });
    write(path, { link: { link: outside }, "out.log/link": { link: outside }, "frozen/deep/file": "x" });
    for (const frozen of ["frozen/deep", "frozen", "out.log", "."]) chmodSync(join(path, frozen), 0o555);
    const before = [pictureOf(outside), pictureOf(path)];
    await worktrees.remove({ id });
    await expectTidy(world);
    await worktrees.restore({ id });
    expect([pictureOf(outside), pictureOf(path)]).toEqual(before);
  });

  test("a link in the checkout's place is not the checkout", async () => {
    needsLinks();
    const { worktrees, repoRoot, id, path } = await withWork({ volume });
    const source = pictureOf(repoRoot);
    rmSync(path, { recursive: true });
    symlinkSync(repoRoot, path);
    await worktrees.remove({ id });
    await expect(worktrees.restore({ id })).rejects.toMatchObject({ code: "path-exists" });
    await worktrees.gc();
    expect(pictureOf(repoRoot)).toEqual(source);
  });

  test("other people's directories and worktrees under the root are never touched", async () => {
    const { worktrees, repoRoot, clock, id, path } = await withWork({ volume });
    const [parent, root] = [dirname(path), dirname(dirname(path))];
    const theirs = [join(root, "theirs"), join(parent, "taken"), join(root, ".templates", "trash-theirs")];
    for (const directory of theirs) write(directory, { file: "theirs\n" });
    git(repoRoot, "worktree", "add", "-q", join(parent, "linked"));
    git(repoRoot, "worktree", "add", "-q", join(parent, "prunable"));
    rmSync(join(parent, "prunable"), { recursive: true });
    const before = [...theirs, join(parent, "linked")].map(pictureOf);

    for (const name of ["taken", "linked"])
      await expect(worktrees.create({ repoRoot, name })).rejects.toMatchObject({ code: "path-exists" });
    await worktrees.remove({ id });
    clock.now += 2 * RETENTION_MS;
    expect(await worktrees.gc()).toMatchObject({ snapshotsPruned: 1 });
    expect([...theirs, join(parent, "linked")].map(pictureOf)).toEqual(before);
    expect(git(repoRoot, "worktree", "list")).toContain("prunable");
  });

  test("nor is a worktree that someone added where ours used to be", async () => {
    const { worktrees, repoRoot, clock, input, id, path } = await withWork({ volume });
    git(repoRoot, "worktree", "remove", "-ff", path);
    git(repoRoot, "worktree", "add", "-q", "-b", "theirs", path);
    await expect(worktrees.remove({ id, force: true })).rejects.toMatchObject({ code: "path-exists" });
    await expect(worktrees.create(input)).rejects.toMatchObject({ code: "path-exists" });
    clock.now += RETENTION_MS;
    expect(await worktrees.gc()).toMatchObject({ removed: [] });
    expect(git(path, "branch", "--show-current")).toBe("theirs");
  });
});

onVolumes("what the caller brings", ["plain", "btrfs"], (volume) => {
  test("a hook's repository variables reach neither git nor scripts", async () => {
    const { open, repoRoot, directory } = makeWorld({ volume, files: WORK_FILES });
    const other = makeRepository(join(directory, "other"));
    const [GIT_DIR, GIT_INDEX_FILE] = [join(other, ".git"), join(other, ".git", "index")];
    const worktrees = open({ env: { ...TEST_ENV, GIT_DIR, GIT_INDEX_FILE, GIT_WORK_TREE: other } });
    const before = [pictureOf(other), pictureOf(GIT_DIR)];
    const body = script(
      'git add -A && git rev-parse --show-toplevel >> "$OPENCLAW_SOURCE_TREE_PATH/seen.log"',
    );
    write(repoRoot, { ".openclaw/worktree-setup.sh": body, ".openclaw/worktree-teardown.sh": body });

    const { id, path } = await worktrees.create({ repoRoot, runSetup: true });
    doWork(path);
    rmSync(join(path, "nested"), { recursive: true });
    const files = pictureOf(path);
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect(pictureOf(path)).toEqual(files);
    expect(readFileSync(join(repoRoot, "seen.log"), "utf8")).toBe(`${withForwardSlashes(path)}\n`.repeat(2));
    expect([pictureOf(other), pictureOf(GIT_DIR)]).toEqual(before);
  });

  test("what looks like an option is text", async () => {
    const world = makeWorld({ volume });
    const { worktrees, repoRoot, directory } = world;
    for (const text of ["--help", "-", "--all", `--output=${directory}/made`]) {
      await expect(worktrees.create({ repoRoot, baseRef: text })).rejects.toMatchObject({
        code: "invalid-base",
      });
      await expect(worktrees.create({ repoRoot, name: text })).rejects.toMatchObject({
        code: "invalid-name",
      });
      await expect(worktrees.remove({ id: text })).rejects.toMatchObject({ code: "not-found" });
    }
    expect(existsSync(join(directory, "made"))).toBe(false);

    const base = git(repoRoot, "rev-parse", "HEAD");
    git(repoRoot, "update-ref", "refs/heads/--force", base);
    commit(repoRoot, { later: "later\n" });
    const { id, path } = await worktrees.create({ repoRoot, baseRef: "--force" });
    git(path, "symbolic-ref", "HEAD", "refs/heads/--force");
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect([git(path, "rev-parse", "HEAD"), git(path, "branch", "--show-current")]).toEqual([
      base,
      "--force",
    ]);
    await expectTidy(world);
  });
});
