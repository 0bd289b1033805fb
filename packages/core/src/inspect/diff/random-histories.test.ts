import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyOperation, operation } from "../../../test/operations.ts";
import { commit, git, TEST_ENV } from "../../../test/repository.ts";
import { BASE_FILES, type Checkout, checkOut } from "../../../test/round-trip.ts";
import { makeWorld } from "../../../test/world.ts";

const RUNS = Number(process.env.WORKTREES_TEST_RUNS ?? 10);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);

const COMMITS = [
  ["add -A", "commit -m work"],
  ["add -A", "commit --amend -m amended"],
  ["add -A"],
  ["stash -u"],
];
const PULLS = [
  "pull --rebase --autostash origin main",
  "pull --no-rebase origin main",
  "pull --ff-only origin main",
];

const step = fc.oneof(
  { weight: 5, arbitrary: operation.filter(([name]) => name !== "git").map((edit) => ({ edit })) },
  { weight: 3, arbitrary: fc.constantFrom(...COMMITS).map((commands) => ({ commands })) },
  { weight: 2, arbitrary: fc.constantFrom("b.txt", "right/f", "theirs").map((theirs) => ({ theirs })) },
  // A pull that stops is given up, since git has no answer of its own for a merge that is half done.
  {
    weight: 2,
    arbitrary: fc
      .constantFrom(...PULLS)
      .map((pull) => ({ commands: [pull, "rebase --abort", "merge --abort"] })),
  },
);

/** What git says once everything is added to a copy of the index. */
function askGit({ path, gitDir, world }: Checkout, previousTree?: string) {
  const env = { ...TEST_ENV, GIT_INDEX_FILE: join(world.directory, "index") };
  const run = (...args: string[]): string =>
    execFileSync("git", ["-c", "core.quotePath=false", ...args], { cwd: path, env, stdio: "pipe" }).toString(
      "latin1",
    );
  copyFileSync(join(gitDir, "index"), env.GIT_INDEX_FILE);
  const namesOf = (...args: string[]): string[] =>
    run("diff", "--cached", "--name-only", "--no-renames", "-z", ...args).split("\0");
  const staged = namesOf();
  run("add", "-A");
  const changed = namesOf();
  const tree = run("write-tree").trim();
  const base = run("merge-base", "HEAD", "origin/main").trim();
  return {
    hasIndexOnlyWork: staged.some((name) => !changed.includes(name)),
    base,
    tree,
    fromPrevious: previousTree && run("diff", "--binary", previousTree, tree),
    patch: run("diff", "--cached", "--binary", base),
    commits: run("rev-list", "--date-order", "origin/main..HEAD").match(/\w+/g) ?? [],
    committed: run("diff", "--binary", "origin/main...HEAD"),
  };
}

test("a diff is git's own, live, at a checkpoint, removed and against another, after any history", {
  timeout: 900_000,
}, async () => {
  const world = makeWorld({ files: BASE_FILES });
  const [origin, clone] = [world.repoRoot, join(world.directory, "clone")];
  git(world.directory, "clone", "-q", origin, clone);
  let [runs, theirCommits, compared] = [0, 0, 0];
  let previous: { id: string; tree: string } | undefined;
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 6, maxLength: 16, size: "max" }),
    async (steps) => {
      const w = await checkOut(world, `run-${runs++}`, clone);
      for (const one of steps) {
        if ("edit" in one) applyOperation(w.path, one.edit);
        else if ("theirs" in one) commit(origin, { [one.theirs]: `theirs ${theirCommits++}\n` });
        else for (const command of one.commands) applyOperation(w.path, ["git", command.split(" ")]);
      }
      const { hasIndexOnlyWork, base, tree, fromPrevious, patch, commits, committed } = askGit(
        w,
        previous?.tree,
      );
      const ask = (only?: "committed") => world.worktrees.diff({ id: w.id, exact: true, only });
      const live = await ask();
      expect({ base: live.base, commits: live.commits.map(({ id }) => id) }).toEqual({ base, commits });
      expect((await ask("committed")).patch).toBe(committed);
      // `git add -A` writes over what is only in the index, which a diff shows.
      if (!hasIndexOnlyWork) expect(live.patch).toBe(patch);
      compared += Number(!hasIndexOnlyWork && patch !== "");
      if (previous && !hasIndexOnlyWork) {
        const between = await world.worktrees.diff({ id: w.id, from: { id: previous.id }, exact: true });
        expect(between.patch).toBe(fromPrevious);
      }
      if (!hasIndexOnlyWork) previous = { id: w.id, tree };
      const { number } = await world.worktrees.checkpoint(w);
      const { notSaved, ...atCheckpoint } = await world.worktrees.diff({
        id: w.id,
        checkpoint: number,
        exact: true,
      });
      // A checkpoint does not hold a `node_modules`, even one that is not ignored.
      expect(notSaved ?? ["node_modules"]).toEqual(["node_modules"]);
      if (!notSaved) expect(atCheckpoint).toEqual(live);
      await world.worktrees.remove(w);
      expect(await ask()).toEqual(live);
    },
  );
  await fc.assert(property, { numRuns: RUNS, seed: SEED, endOnFailure: true });
  expect(compared).toBeGreaterThan(0);
});
