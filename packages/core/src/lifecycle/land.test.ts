import { spawn } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { useProcesses } from "../../test/processes.ts";
import { commit, git, script, setIdentity, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";

const start = useProcesses();
const FILES = { "a.txt": "a\n", "b.txt": "b\n", ".gitignore": "*.log\n" };

/** A worktree with one commit, `work`, which changes a.txt and adds new.txt. */
async function scene({ baseRef = "main", prepare = (_) => {} } = {}) {
  const world = makeWorld({ files: FILES });
  const { worktrees, repoRoot } = world;
  setIdentity(repoRoot);
  prepare(world);
  const { id, path } = await worktrees.create({ repoRoot, name: "task", baseRef });
  const tip = commit(path, { "a.txt": "ours\n", "new.txt": "new\n" }, "work");
  return {
    ...world,
    world,
    id,
    path,
    tip,
    land: (more) => worktrees.land({ id, ...more }),
    log: (branch = "main") => git(repoRoot, "log", "--format=%s", branch).split("\n"),
    hook: (name, body) => write(repoRoot, { [`.git/hooks/${name}`]: script(body) }),
    read: (name) => readFileSync(join(repoRoot, name), "utf8"),
  };
}

/** origin/main has a teammate's commit that main lacks. */
function fallBehind({ repoRoot, directory }) {
  commit(repoRoot, { "team.txt": "team\n" }, "teammate");
  git(directory, "clone", "-q", "--bare", repoRoot, "origin.git");
  git(repoRoot, "remote", "add", "-f", "origin", join(directory, "origin.git"));
  git(repoRoot, "reset", "-q", "--hard", "HEAD~");
}

test("rebases, fast-forwards and removes, with the user's identity, hooks and uncommitted work", async () => {
  const { world, repoRoot, land, log, hook, read, worktrees, id } = await scene();
  commit(repoRoot, { "theirs.txt": "theirs\n" }, "theirs");
  write(repoRoot, { "b.txt": "staged\n" });
  git(repoRoot, "add", "b.txt");
  write(repoRoot, { "b.txt": "edited\n" });
  git(repoRoot, "config", "branch.main.mergeOptions", "--no-ff");
  hook("post-merge", 'echo "work tree: $GIT_WORK_TREE" > merged.log');

  const result = await land();
  const tip = git(repoRoot, "rev-parse", "main");
  expect(result).toMatchObject({
    landed: true,
    into: "main",
    commits: 1,
    commit: tip,
    checkpoint: 1,
    removed: true,
  });
  expect(log()).toEqual(["work", "theirs", "start"]);
  expect(git(repoRoot, "log", "-1", "--format=%an %cn")).toBe("Test Lander");
  expect(git(repoRoot, "status", "--porcelain")).toBe("MM b.txt");
  expect(["a.txt", "b.txt", "merged.log"].map(read)).toEqual(["ours\n", "edited\n", "work tree: \n"]);
  await expectTidy(world);
  await expect(land()).rejects.toMatchObject({ code: "not-live" });
  await worktrees.restore({ id });
  await expect(land()).rejects.toMatchObject({ code: "nothing-to-land" });
});

describe("the target", () => {
  test("may be checked out nowhere, or in another worktree, and gets only the worktree's own commits", async () => {
    const { repoRoot, directory, worktrees, land, log } = await scene({
      prepare({ repoRoot }) {
        git(repoRoot, "branch", "release");
        commit(repoRoot, { "later.txt": "later\n" }, "later");
      },
    });
    expect((await land({ into: "release" })).warnings).toEqual([
      expect.stringContaining("still lacks 1 commit"),
    ]);
    git(repoRoot, "worktree", "add", "-q", join(directory, "other"), "release");
    const second = await worktrees.create({ repoRoot, baseRef: "release" });
    commit(second.path, { "second.txt": "second\n" }, "second");
    await worktrees.land({ id: second.id });
    expect([log("release"), log()]).toEqual([
      ["second", "work", "start"],
      ["later", "start"],
    ]);
    expect(git(join(directory, "other"), "status", "--porcelain")).toBe("");
  });

  test("catches up with its remote branch, whose commits are neither squashed nor pushed to", async () => {
    const { repoRoot, path, land, log } = await scene({ baseRef: "origin/main", prepare: fallBehind });
    commit(path, { "more.txt": "more\n" }, "more");
    expect(await land({ squash: true })).toMatchObject({ commits: 1 });
    expect(git(repoRoot, "log", "-1", "--format=%B")).toBe("work\n\nmore");
    expect(git(repoRoot, "rev-parse", "main~")).toBe(
      git(repoRoot, "ls-remote", "origin", "main").split("\t")[0],
    );
    expect(log()).toEqual(["work", "teammate", "start"]);
  });

  test("gets no copy of a teammate's commit when it has diverged from its remote branch", async () => {
    const { repoRoot, land, log } = await scene({ baseRef: "origin/main", prepare: fallBehind });
    commit(repoRoot, { "local.txt": "local\n" }, "local");
    await land();
    expect(log()).toEqual(["work", "local", "start"]);
  });

  test.each([
    ["dropped", ["reset", "-q", "--hard", "HEAD~"], ["work", "start"]],
    ["amended", ["commit", "-qa", "--amend", "-m", "amended"], ["work", "amended", "start"]],
  ])("does not get back a commit that it has %s since the worktree began", async (_, command, wanted) => {
    const prepare = ({ repoRoot }) => commit(repoRoot, { "b.txt": "a secret\n" }, "mistake");
    const { repoRoot, land, log } = await scene({ prepare });
    write(repoRoot, { "b.txt": "mended\n" });
    git(repoRoot, ...command);
    expect(await land()).toMatchObject({ commits: 1, removed: true });
    expect(log()).toEqual(wanted);
  });

  test("is found for a remote whose name has a slash", async () => {
    const { land, log, worktrees, id } = await scene({
      baseRef: "team/shared/main",
      prepare(world) {
        fallBehind(world);
        git(world.repoRoot, "remote", "rename", "origin", "team/shared");
      },
    });
    expect(await land()).toMatchObject({ into: "main", commits: 1 });
    expect(log()).toEqual(["work", "teammate", "start"]);
    expect(await worktrees.details({ ids: [id] })).toMatchObject([{ merged: true }]);
  });

  test("of a fork of the user's checkout is the branch that they were on", async () => {
    const { repoRoot, worktrees, log } = await scene({ prepare: fallBehind });
    git(repoRoot, "switch", "-qc", "feature");
    commit(repoRoot, { "half.txt": "half\n" }, "half done");
    const [{ id, path }] = (await worktrees.fork({ source: repoRoot })).worktrees;
    commit(path, { "rest.txt": "rest\n" }, "the rest");
    expect(await worktrees.diff({ id })).toMatchObject({ commitCount: 1, files: [{ path: "rest.txt" }] });
    expect(await worktrees.land({ id })).toMatchObject({ into: "feature", commits: 1, warnings: [] });
    expect([log("feature"), log()]).toEqual([["the rest", "half done", "start"], ["start"]]);
  });

  test("may move during the rebase", async () => {
    const { repoRoot, land, log, hook } = await scene();
    commit(repoRoot, {}, "first");
    hook(
      "pre-rebase",
      `mkdir "$0.ran" || exit 0; unset GIT_DIR; git -C "${repoRoot}" commit -q --allow-empty -m meanwhile`,
    );
    await land();
    expect(log()).toEqual(["work", "meanwhile", "first", "start"]);
  });

  test("takes several landings at once, from several processes", async () => {
    const { world, repoRoot, worktrees, id, log } = await scene();
    const ids = [id];
    for (const name of ["two", "three"]) {
      const other = await worktrees.create({ repoRoot, name, baseRef: "main" });
      commit(other.path, { [name]: name }, name);
      ids.push(other.id);
    }
    await Promise.all(ids.map(async (id) => (await start(world)).call("land", { id })));
    expect(log().sort()).toEqual(["start", "three", "two", "work"]);
    expect(git(repoRoot, "status", "--porcelain")).toBe("");
  });

  test("is refused if it is no local branch, the worktree's own, or being rebased", async () => {
    const { repoRoot, land } = await scene();
    for (const into of ["nothing", "ma*", "--all", "HEAD", "openclaw", "openclaw/task", "a\0b"])
      await expect(land({ into }), into).rejects.toMatchObject({ code: "invalid-target" });
    commit(repoRoot, {});
    expect(() => git(repoRoot, "rebase", "--exec", "false", "HEAD~")).toThrow();
    await expect(land()).rejects.toMatchObject({ code: "busy", message: expect.stringContaining("rebased") });
  });

  test.each([
    ["an edit", "a.txt", (root) => write(root, { "a.txt": "mine\n" })],
    ["a deletion", "a.txt", (root) => rmSync(join(root, "a.txt"))],
    ["an untracked file", "new.txt", (root) => write(root, { "new.txt": "" })],
    [
      "an ignored file",
      "new.txt",
      (root) => write(root, { "new.txt": "mine\n", ".git/info/exclude": "new.txt" }),
    ],
    ["an ignored folder", "new.txt", (root) => write(root, { "new.txt/x.log": "mine\n" })],
  ])("never has %s overwritten in its checkout", async (_, name, change) => {
    const { repoRoot, land, log } = await scene();
    git(repoRoot, "config", "merge.autoStash", "true");
    change(repoRoot);
    const before = pictureOf(repoRoot);
    await expect(land()).rejects.toMatchObject({ message: expect.stringContaining(name) });
    expect([pictureOf(repoRoot), log()]).toEqual([before, ["start"]]);
  });
});

describe("a conflict", () => {
  async function conflicted() {
    const made = await scene({ prepare: ({ repoRoot }) => git(repoRoot, "branch", "release") });
    git(made.repoRoot, "switch", "-q", "release");
    commit(made.repoRoot, { "a.txt": "theirs\n" }, "theirs");
    commit(made.path, { "more.txt": "more\n" }, "more");
    expect(await made.land({ into: "release" })).toMatchObject({ landed: false, conflicts: ["a.txt"] });
    return made;
  }

  test("waits until it is resolved, and then the landing goes on to the same branch", async () => {
    const { path, land, log, read } = await conflicted();
    await expect(land({ into: "main" })).rejects.toMatchObject({ code: "invalid-target" });
    expect(await land()).toMatchObject({ landed: false, into: "release", conflicts: ["a.txt"] });
    git(path, "add", "a.txt");
    expect(await land(), "the markers are still in it").toMatchObject({ conflicts: ["a.txt"] });
    write(path, { "a.txt": "both\n" });
    git(path, "add", "a.txt");
    expect(await land()).toMatchObject({ landed: true, commits: 2, removed: true });
    expect([log("release"), read("a.txt")]).toEqual([["more", "work", "theirs", "start"], "both\n"]);
  });

  test("may be finished with git", async () => {
    const { path, land, log } = await conflicted();
    git(path, "rebase", "--skip");
    await land();
    expect(log("release")).toEqual(["more", "theirs", "start"]);
  });

  test("may be given up, and its branch is then forgotten", async () => {
    const { path, land } = await conflicted();
    git(path, "rebase", "--abort");
    expect(await land()).toMatchObject({ landed: true, into: "main", commits: 2 });
  });
});

describe("the worktree", () => {
  test("is refused with edits, and stays after the landing if it has untracked files", async () => {
    const { path, land, log } = await scene();
    write(path, { "b.txt": "edited\n", "forgotten.txt": "x\n" });
    await expect(land()).rejects.toMatchObject({ code: "uncommitted-changes" });
    git(path, "checkout", "b.txt");
    const keptBecause = expect.stringContaining("forgotten.txt");
    expect(await land()).toMatchObject({ landed: true, removed: false, keptBecause });
    expect([log(), existsSync(join(path, "forgotten.txt"))]).toEqual([["work", "start"], true]);
  });

  test("is refused while a run or a process uses it, and `stop` ends only the process", async () => {
    const { worktrees, id, path, land, log } = await scene();
    const run = await worktrees.beginRun({ id });
    await expect(land({ stop: true })).rejects.toMatchObject({ code: "busy" });
    await run.release();
    const child = spawn("sleep", ["600"], { cwd: path });
    onTestFinished(() => void child.kill());
    await expect(land()).rejects.toMatchObject({ code: "busy" });
    expect(log()).toEqual(["start"]);
    expect(await land({ stop: true })).toMatchObject({ removed: true });
  });

  test.each(["pre-commit", "commit-msg", "pre-rebase"])(
    "keeps its work when the %s hook refuses",
    async (name) => {
      const { repoRoot, path, tip, land, log, hook } = await scene();
      commit(repoRoot, {}, "theirs");
      hook(name, "echo not today; exit 1");
      const message = expect.stringContaining("not today");
      await expect(land({ squash: true, message: "Squashed" })).rejects.toMatchObject({ message });
      expect([git(path, "diff", tip, "HEAD"), git(path, "status", "-sb")]).toEqual(["", "## openclaw/task"]);
      expect(log()).toEqual(["theirs", "start"]);
    },
  );

  test.each([
    ["added a file", { "adapted.txt": "adapted\n" }, "adapted.txt"],
    ["undone a change", { "a.txt": "a\n" }, "a.txt"],
  ])("is not rebased past a merge that has %s, which a squash keeps", async (_, edits, name) => {
    const { repoRoot, path, land, log, read } = await scene();
    commit(repoRoot, { "first.txt": "first\n" }, "first");
    git(path, "merge", "-q", "--no-commit", "main");
    commit(path, edits, "merge");
    commit(repoRoot, { "second.txt": "second\n" }, "second");
    await expect(land()).rejects.toThrow("would drop the changes");
    await land({ squash: true });
    expect([log(), read(name)]).toEqual([["work", "second", "first", "start"], edits[name]]);
  });

  test("is rebased past a merge that git made by itself", async () => {
    const { repoRoot, path, land, log } = await scene();
    commit(repoRoot, { "first.txt": "first\n" }, "first");
    git(path, "merge", "-q", "--no-edit", "main");
    commit(repoRoot, { "second.txt": "second\n" }, "second");
    await land();
    expect(log()).toEqual(["work", "second", "first", "start"]);
  });

  test("is removed when the target has its changes already", async () => {
    const { repoRoot, land } = await scene();
    commit(repoRoot, { "a.txt": "ours\n", "new.txt": "new\n" }, "picked");
    expect(await land()).toMatchObject({ landed: true, commits: 0, removed: true });
  });
});

describe("a landing whose git is killed is finished by the next", () => {
  const KILL = 'kill -9 $(cat "$(git rev-parse --git-common-dir)/victim") 0';

  async function killAndRepeat({ world, repoRoot, path, id, land, log }, disarm) {
    needsPosix("signals");
    commit(path, { "z.txt": "z\n" }, "more");
    commit(repoRoot, { "theirs/1.txt": "1\n", "theirs/2.txt": "2\n" }, "theirs");
    write(repoRoot, { "b.txt": "edited\n" });
    const child = await start(world);
    write(repoRoot, { ".git/victim": String(child.pid) });
    await expect(child.call("land", { id })).rejects.toMatchObject({ code: "died" });
    disarm();
    expect(await land()).toMatchObject({ landed: true, commits: 2, removed: true });
    expect(log()).toEqual(["more", "work", "theirs", "start"]);
    expect(git(repoRoot, "status", "--porcelain")).toBe(" M b.txt");
    await expectTidy(world);
  }

  test.each([
    ["prepare-commit-msg", "true"],
    ["reference-transaction", '[ "$1" = prepared ] && grep -q heads/openclaw/task'],
    ["reference-transaction", '[ "$1" = prepared ] && grep -q heads/main'],
    ["post-merge", "true"],
  ])("in the hook %s, when %s", async (name, condition) => {
    const made = await scene();
    const armed = '[ -e "$(git rev-parse --git-common-dir)/victim" ]';
    made.hook(name, `${armed} && ${condition} && ${KILL}; exit 0`);
    await killAndRepeat(made, () => made.hook(name, ""));
  });

  test.each([
    ["the worktree", "2.txt", "-f"],
    ["the target's checkout", "z.txt", "-d"],
  ])("halfway through the files of %s", async (_, file, kindOfGit) => {
    const made = await scene();
    write(made.repoRoot, { ".git/info/attributes": `${file} filter=kill\n` });
    git(made.repoRoot, "config", "filter.kill.smudge", `[ ${kindOfGit} .git ] && ${KILL}; cat`);
    await killAndRepeat(made, () => git(made.repoRoot, "config", "--unset", "filter.kill.smudge"));
  });
});

test("over random histories, the target ends with the files of a merge, and with all its old commits", async () => {
  const steps = fc.array(fc.constantFrom("ours", "theirs", "merge", "rebase"), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(steps, fc.boolean(), async (history, squash) => {
      const { repoRoot, path, land } = await scene();
      for (const [number, step] of history.entries()) {
        if (step === "merge" || step === "rebase") git(path, step, "-q", "main");
        else
          commit(step === "ours" ? path : repoRoot, { [`${step}.txt`]: `${number}\n` }, `${step} ${number}`);
      }
      const old = git(repoRoot, "rev-parse", "main");
      const tree = git(repoRoot, "merge-tree", "--write-tree", "main", "openclaw/task");
      const { commits } = await land({ squash });
      expect(git(repoRoot, "rev-parse", "main^{tree}")).toBe(tree);
      expect(git(repoRoot, "rev-list", "--left-right", "--count", `${old}...main`)).toBe(`0\t${commits}`);
      if (squash) expect(commits).toBe(1);
    }),
    {
      seed: Number(process.env.WORKTREES_TEST_SEED ?? 1),
      numRuns: Number(process.env.WORKTREES_TEST_RUNS ?? 6),
    },
  );
});
