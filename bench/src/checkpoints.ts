import { join } from "node:path";
import { openWorktrees } from "@openclaw/worktrees-core";
import { type Report, sample, sampleBaseline } from "./measure.ts";
import { ENV, git } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

const CHANGED = 20;
const STASH = "git stash create";
const RESET = "git reset --hard";
const ADD = "git worktree add";

/** Checkpoints, rewinds and forks of a worktree with a few changed files, through the library. */
export async function benchCheckpoints(
  report: Report,
  tree: Tree,
  directory: string,
  runs: number,
): Promise<void> {
  async function baseline(name: string, checkout: string, ...args: string[]): Promise<void> {
    await sampleBaseline(report, name, () => git(checkout, ...args));
  }
  const worktrees = openWorktrees({ stateDir: join(directory, "state"), env: ENV });
  try {
    const source = { repoRoot: tree.path, baseRef: BASE };
    await worktrees.warm(source);
    const { id, path } = await worktrees.create(source);
    await worktrees.settle();
    const { number: clean } = await worktrees.checkpoint({ id });
    for (let round = 0; round < runs; round++) {
      await tree.edit(path, CHANGED);
      await baseline(STASH, path, "stash", "create");
      await tree.edit(path, CHANGED);
      const take = () => worktrees.checkpoint({ id, ifChanged: true });
      const taken = await sample(report, worktrees, `checkpoint, ${CHANGED} files changed`, STASH, take);
      const again = await sample(report, worktrees, "checkpoint, if changed, when nothing has", STASH, take);
      if (taken.files !== CHANGED || again.isNew) throw new Error(`checkpoint ${taken.number} is wrong`);

      const plain = join(directory, `git-${round}`);
      await baseline(ADD, tree.path, "worktree", "add", "-q", "-b", `git-${round}`, plain, BASE);
      await git(tree.path, "worktree", "remove", plain);
      const forked = await sample(report, worktrees, `fork, ${CHANGED} files changed`, ADD, () =>
        worktrees.fork({ source: id }),
      );
      for (const fork of forked.worktrees) {
        await tree.verify(fork.path, CHANGED, round === 0);
        await baseline(RESET, fork.path, "reset", "-q", "--hard");
        await worktrees.remove(fork);
      }
      await worktrees.settle();

      const rewind = () => worktrees.rewind({ id, number: clean });
      await sample(report, worktrees, `rewind ${CHANGED} files, with its checkpoint`, RESET, rewind);
      await tree.verify(path, 0);
    }
  } finally {
    await worktrees.close();
  }
}
