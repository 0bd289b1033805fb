import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { git, TEST_ENV } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";
import { TIME_LIMITS } from "../config/limits.ts";
import { compareEach, countEachUnpushed } from "./history.ts";
import { Git } from "./run.ts";

/** For each commit, how far back each of its parents is. Roots, merges and criss-crosses all come up. */
const history = fc.array(fc.uniqueArray(fc.integer({ min: 1, max: 4 }), { maxLength: 3 }), {
  minLength: 8,
  maxLength: 30,
});

function build(repoRoot, steps) {
  const script = steps.flatMap((distances, n) => [
    `reset refs/made/${n}`,
    `commit refs/made/${n}`,
    `mark :${n + 1}`,
    `committer Test <test@example.com> ${1_700_000_000 + n} +0000`,
    "data 0",
    ...distances.filter((back) => back <= n).map((back, i) => `${i ? "merge" : "from"} :${n + 1 - back}`),
  ]);
  const options = { cwd: repoRoot, env: TEST_ENV, input: `${script.join("\n")}\n` };
  execFileSync("git", ["fast-import", "--quiet", "--force"], options);
  return git(repoRoot, "rev-parse", ...steps.map((_, n) => `refs/made/${n}`)).split("\n");
}

function mergeBases(repoRoot, a, b) {
  try {
    return git(repoRoot, "merge-base", "--all", a, b).split("\n");
  } catch {
    return [undefined];
  }
}

test("one walk gives each tip what git gives it alone", async () => {
  const { repoRoot } = makeWorld();
  const runner = new Git({
    env: TEST_ENV,
    limits: TIME_LIMITS,
    parent: "test",
    gitDir: join(repoRoot, ".git"),
  });
  const picks = fc.array(fc.nat(), { minLength: 3, maxLength: 7 });
  const property = fc.asyncProperty(history, picks, async (steps, numbers) => {
    const commits = build(repoRoot, steps);
    const [target, pushed, ...tips] = numbers.map((number) => commits[number % commits.length]);
    git(repoRoot, "update-ref", "refs/remotes/origin/main", pushed);
    expect(await countEachUnpushed(runner, tips)).toEqual(
      tips.map((tip) => Number(git(repoRoot, "rev-list", "--count", tip, `^${pushed}`))),
    );
    for (const { tip, ahead, behind, fork } of await compareEach(runner, tips, target)) {
      const counts = git(repoRoot, "rev-list", "--left-right", "--count", `${tip}...${target}`);
      expect(`${ahead}\t${behind}`).toBe(counts);
      expect(mergeBases(repoRoot, tip, target)).toContain(fork);
    }
  });
  const { WORKTREES_TEST_SEED = 1, WORKTREES_TEST_RUNS = 40 } = process.env;
  await fc.assert(property, { seed: Number(WORKTREES_TEST_SEED), numRuns: Number(WORKTREES_TEST_RUNS) });
});
