import { join } from "node:path";
import { openWorktrees, type Worktrees } from "@openclaw/worktrees-core";
import { type DataSize, digestOf, verifyData } from "./data.ts";
import { INCLUDED, include } from "./included.ts";
import { library } from "./interfaces.ts";
import { type Report, sample, sampleBaseline } from "./measure.ts";
import { ENV, git, run } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";
import { trimIfInFile } from "./volume.ts";

const ADD = "git worktree add and cp -a --reflink=auto";
const REMOVE = "git worktree remove --force";

async function plainGit(report: Report, tree: Tree, path: string): Promise<void> {
  await sampleBaseline(report, ADD, async () => {
    await git(tree.path, "worktree", "add", "-q", "--detach", path, BASE);
    await run("cp", ["-a", "--reflink=auto", join(tree.path, INCLUDED), path]);
  });
  await sampleBaseline(report, REMOVE, () => tree.removeWithGit(path));
}

/** One sample of each of our rows, in a state directory that has nothing prepared. */
async function ours(report: Report, tree: Tree, worktrees: Worktrees, digest: string): Promise<void> {
  const through = library(worktrees);
  async function checkout(row: string, call: () => Promise<{ id: string; path: string }>): Promise<string> {
    const { id, path } = await sample(report, worktrees, row, ADD, call);
    await tree.verify(path, 0);
    verifyData(join(path, INCLUDED), digest);
    return id;
  }
  const first = await checkout("create, with nothing prepared", () => through.create(tree.path));
  await worktrees.warm({ repoRoot: tree.path, baseRef: BASE });
  const second = await checkout("create", () => through.create(tree.path));
  const remove = (id: string): Promise<unknown> =>
    sample(report, worktrees, "remove", REMOVE, () => through.remove(id));
  await remove(second);
  await checkout("restore", () => through.restore(second));
  // With two snapshots, the background stores their equal files once.
  await remove(first);
  await remove(second);
  await checkout("restore, beside an earlier snapshot", () => through.restore(second));
}

/** A worktree's life when `.worktreeinclude` lists its dependencies, beside git's with a copy of them. */
export async function benchDependencies(
  report: Report,
  tree: Tree,
  directory: string,
  { content, runs }: { content: string | DataSize; runs: number },
): Promise<void> {
  await include(report, tree, content);
  const digest = digestOf(join(tree.path, INCLUDED));
  for (let round = 0; round < runs; round++) {
    await plainGit(report, tree, join(directory, "git"));
    const stateDir = join(directory, `state-${round}`);
    const worktrees = openWorktrees({ stateDir, env: ENV });
    await ours(report, tree, worktrees, digest).finally(() => worktrees.close());
    await run("rm", ["-rf", stateDir]);
    await trimIfInFile(directory);
  }
  report.note("After each create and restore, every included file was read and found equal to the source's.");
}
