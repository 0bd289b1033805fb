import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, manyFiles, TEST_ENV, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

onVolumes("as git worktree add", ["plain", "btrfs", "xfs"], (volume) => {
  test.each(["group", "0640"])("with core.sharedRepository = %s", async (value) => {
    const { worktrees, repoRoot, directory } = makeWorld({ volume, files: manyFiles() });
    await worktrees.warm({ repoRoot });
    git(repoRoot, "config", "core.sharedRepository", value);
    function modes(path: string) {
      const gitDir = git(path, "rev-parse", "--absolute-git-dir");
      const places = [
        ...["", ".git", "d1", "d1/f1.txt"].map((name) => join(path, name)),
        ...["..", "", "HEAD", "index", "gitdir", "logs", "logs/HEAD"].map((name) => join(gitDir, name)),
      ];
      return places.map((place) => statSync(place).mode.toString(8));
    }
    const plain = join(directory, "plain");
    git(repoRoot, "worktree", "add", plain);
    const wanted = modes(plain);
    git(repoRoot, "worktree", "remove", plain);

    expect(modes((await worktrees.create({ repoRoot })).path)).toEqual(wanted);
    await worktrees.warm({ repoRoot });
    const { id, path, method } = await worktrees.create({ repoRoot });
    expect([method, modes(path)]).toEqual(["prepared", wanted]);
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect(modes(path)).toEqual(wanted);
  });
});

test("a checkout that was prepared under other replacement refs is not served", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: manyFiles() });
  const [blob, other] = ["d1/f1.txt", "d2/f2.txt"].map((path) => git(repoRoot, "rev-parse", `HEAD:${path}`));
  async function servedAfter(...command: string[]) {
    await worktrees.warm({ repoRoot });
    git(repoRoot, ...command);
    const { path, method } = await worktrees.create({ repoRoot });
    return [read(path, "d1/f1.txt"), method === "prepared"];
  }
  expect(await servedAfter("replace", blob, other)).toEqual(["file 2\n", false]);
  expect(await servedAfter("pack-refs", "--all")).toEqual(["file 2\n", true]);
  expect(await servedAfter("replace", "-d", blob)).toEqual(["file 1\n", false]);
});

test("settings that are included for linked worktrees only shape the files", async () => {
  const { worktrees, repoRoot, directory } = makeWorld({ files: manyFiles() });
  write(directory, { included: "[core]\nautocrlf = true\n" });
  git(repoRoot, "config", "includeIf.gitdir:**/worktrees/**.path", join(directory, "included"));
  await worktrees.warm({ repoRoot });
  expect(read((await worktrees.create({ repoRoot })).path, "d1/f1.txt")).toBe("file 1\r\n");
});

const NEW_GIT = process.env.WORKTREES_TEST_NEW_GIT;
const why = NEW_GIT ? "" : " (NOT RUN: set WORKTREES_TEST_NEW_GIT to a directory that has git 2.56 or later)";

describe.skipIf(!NEW_GIT)(`with a new git${why}`, () => {
  const env = { ...TEST_ENV, PATH: [NEW_GIT, TEST_ENV.PATH].join(delimiter) };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const newGit = (cwd: string, ...args: string[]) =>
    execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trimEnd();

  test("worktree.useRelativePaths gives links that survive a move of both ends", async () => {
    const { worktrees, repoRoot, directory } = makeWorld({ env });
    git(repoRoot, "config", "worktree.useRelativePaths", "true");
    const { id, path } = await worktrees.create({ repoRoot });
    const gitDir = newGit(path, "rev-parse", "--absolute-git-dir");
    const links = () => [read(path, ".git"), read(gitDir, "gitdir")];
    const ours = links();
    expect(newGit(repoRoot, "config", "extensions.relativeWorktrees")).toBe("true");
    newGit(repoRoot, "worktree", "repair", "--relative-paths", path);
    expect(links()).toEqual(ours);

    write(path, { new: "work" });
    await worktrees.remove({ id });
    expect([(await worktrees.restore({ id })).warnings, links()]).toEqual([[], ours]);
    await worktrees.settle();
    const moved = `${directory}-moved`;
    renameSync(directory, moved);
    try {
      expect(newGit(path.replace(directory, moved), "status", "--porcelain")).toBe("?? new");
    } finally {
      renameSync(moved, directory);
    }
  });

  test.each(["sha1", "sha256"])(
    "in a reftable with %s, the list follows the branch that HEAD is on",
    async (hash) => {
      const { worktrees, directory } = makeWorld({ env });
      const repoRoot = join(directory, "table");
      newGit(directory, "init", "-q", "--ref-format=reftable", `--object-format=${hash}`, repoRoot);
      newGit(repoRoot, "commit", "--allow-empty", "-m", "start");
      const { id, path, branch } = await worktrees.create({ repoRoot });
      const long = `größer/${"x".repeat(200)}`;
      for (const [wanted, ...command] of [
        ["feat/ABC-123", "branch", "-m", "feat/ABC-123"],
        ["feat/ABC-123", "update-ref", "AUTO_MERGE", "HEAD"],
        ["feat/ABC-123", "update-ref", "A_HEAD", "HEAD"],
        [long, "switch", "-c", long],
        [long, "commit", "--allow-empty", "-m", "more"],
        [long, "pack-refs"],
        [branch, "switch", "--detach"],
      ]) {
        newGit(path, ...command);
        expect((await worktrees.get({ id })).branch, command.join(" ")).toBe(wanted);
      }
    },
  );

  function commitFile(path: string, text: string) {
    write(path, { file: text });
    newGit(path, "add", "file");
    newGit(path, "commit", "-m", text);
  }

  test("in a reftable, a stopped cherry-pick is seen, and merged work is still shown after a removal", async () => {
    const { worktrees, directory } = makeWorld({ env });
    const repoRoot = join(directory, "table");
    newGit(directory, "init", "-q", "--ref-format=reftable", repoRoot);
    commitFile(repoRoot, "start");
    const { id, path, branch } = await worktrees.create({ repoRoot });
    commitFile(path, "mine");
    newGit(repoRoot, "merge", branch);
    for (const text of ["second", "third"]) commitFile(repoRoot, text);

    expect(() => newGit(path, "cherry-pick", newGit(repoRoot, "rev-parse", "HEAD"))).toThrow();
    expect(await worktrees.list()).toMatchObject([{ state: "conflict", operation: "cherry-pick" }]);
    await worktrees.remove({ id });
    expect(await worktrees.details()).toMatchObject([{ merged: false }]);
    await worktrees.restore({ id, index: true });
    newGit(path, "cherry-pick", "--abort");
    expect(await worktrees.list()).toMatchObject([{ state: "idle", operation: undefined }]);

    await worktrees.remove({ id });
    expect(await worktrees.details()).toMatchObject([{ merged: true }]);
    expect(await worktrees.diff({ id })).toMatchObject({ commitCount: 1, files: [{ path: "file" }] });
  });

  test("in a reftable, a rewind and a fork take a stopped cherry-pick and a bisect along", async () => {
    const { worktrees, directory } = makeWorld({ env });
    const repoRoot = join(directory, "table");
    newGit(directory, "init", "-q", "--ref-format=reftable", repoRoot);
    commitFile(repoRoot, "start");
    const { id, path } = await worktrees.create({ repoRoot });
    for (const text of ["second", "third"]) commitFile(repoRoot, text);
    const picked = newGit(repoRoot, "rev-parse", "HEAD");
    const refsIn = (checkout: string) =>
      newGit(
        checkout,
        "for-each-ref",
        "--include-root-refs",
        "--format=%(objectname)",
        "CHERRY*",
        "refs/bisect",
      );
    const before = await worktrees.checkpoint({ id });

    expect(() => newGit(path, "cherry-pick", picked)).toThrow();
    const forked = await worktrees.fork({ source: id });
    expect(forked.worktrees.map((fork) => refsIn(fork.path))).toEqual([picked]);
    newGit(path, "update-ref", "refs/bisect/bad", picked);

    const { undo } = await worktrees.rewind({ id, number: before.number });
    expect([refsIn(path), newGit(path, "status", "--porcelain")]).toEqual(["", ""]);
    await worktrees.rewind({ id, number: undo.number });
    expect([refsIn(path), newGit(path, "status", "--porcelain")]).toEqual([
      `${picked}\n${picked}`,
      "UU file",
    ]);
  });

  test.each(["files", "reftable"])("refs in %s://… are made, saved and deleted there", async (format) => {
    const { worktrees, directory } = makeWorld({ env });
    const [repoRoot, refs] = [join(directory, "uri"), join(directory, "refs")];
    mkdirSync(refs);
    execFileSync("git", ["init", "-q", repoRoot], {
      env: { ...env, GIT_REFERENCE_BACKEND: `${format}://${refs}` },
    });
    newGit(repoRoot, "commit", "--allow-empty", "-m", "start");
    const { id, path, branch } = await worktrees.create({ repoRoot });
    newGit(path, "commit", "--allow-empty", "-m", "work");
    newGit(path, "update-ref", "refs/worktree/mine", "HEAD~");
    const state = () => [
      newGit(path, "for-each-ref", "refs/worktree", "refs/heads"),
      newGit(path, "status", "-sb"),
    ];
    const before = state();
    expect(before[1]).toBe(`## ${branch}`);

    await worktrees.remove({ id });
    expect(readdirSync(join(refs, "worktrees"))).toEqual([]);
    await worktrees.restore({ id });
    expect(state()).toEqual(before);
    newGit(repoRoot, "fsck");
  });
});
