// What the pool is for: sustained use, bursts, and trees that use Git LFS or are sparse.

import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { CheckoutResult, Worktrees } from "@openclaw/worktrees-core";
import { library, withState } from "./interfaces.ts";
import { atOnce, inTurn, type Report, sample, sampleBaseline } from "./measure.ts";
import { git } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

const TASKS = 10;
const BURST = 8;
const LFS = { files: 100, bytes: 200_000 };

interface Scene {
  report: Report;
  tree: Tree;
  directory: string;
}

/** The wait of these rows includes all background work. */
async function tasksInARow({ report, tree, directory }: Scene, worktrees: Worktrees): Promise<void> {
  const baseline = `${TASKS} times git worktree add and remove`;
  await sampleBaseline(report, baseline, () =>
    inTurn(TASKS, async () => {
      const path = await tree.addWithGit(directory);
      await tree.edit(path, 2);
      await tree.removeWithGit(path);
    }),
  );
  for (const row of [`${TASKS} tasks in a row, from nothing prepared`, `${TASKS} more tasks in a row`]) {
    await sample(report, worktrees, `${row}, background counted`, baseline, async () => {
      await inTurn(TASKS, async () => {
        const { id, path } = await library(worktrees).create(tree.path);
        await tree.edit(path, 2);
        await worktrees.remove({ id });
      });
      await worktrees.settle();
    });
  }
}

async function secondBurst({ report, tree, directory }: Scene, worktrees: Worktrees): Promise<void> {
  const baseline = `${BURST} adds at once`;
  const added = await sampleBaseline(report, baseline, () => atOnce(BURST, () => tree.addWithGit(directory)));
  await tree.discard(...added);
  const burst = (): Promise<CheckoutResult[]> => atOnce(BURST, () => library(worktrees).create(tree.path));
  for (const { id } of await burst()) await worktrees.remove({ id });
  await worktrees.settle();
  const row = `${BURST} creates at once, after ${BURST} came and went`;
  for (const [number, { path }] of (await sample(report, worktrees, row, baseline, burst)).entries())
    await tree.verify(path, 0, number === 0);
}

/** Times creates that follow an earlier one, and checks a file of each against git's. */
async function createsOf(scene: Scene, kind: string, file: string, runs: number): Promise<void> {
  const { report, tree, directory } = scene;
  const baseline = `git worktree add, ${kind}`;
  await withState(tree, directory, async (worktrees) => {
    const create = (): Promise<CheckoutResult> => library(worktrees).create(tree.path);
    await create();
    await worktrees.settle();
    await inTurn(runs, async () => {
      const theirs = await sampleBaseline(report, baseline, () => tree.addWithGit(directory));
      const { path } = await sample(report, worktrees, `create, ${kind}`, baseline, create);
      await tree.verify(path, 0);
      if (!(await readFile(join(path, file))).equals(await readFile(join(theirs, file))))
        throw new Error(`${file} in ${path} is not as git writes it`);
      await tree.discard(theirs);
    });
  });
}

export async function benchPool(report: Report, tree: Tree, directory: string, runs: number): Promise<void> {
  const scene = { report, tree, directory };
  await withState(tree, directory, async (worktrees) => {
    await tasksInARow(scene, worktrees);
    await secondBurst(scene, worktrees);
  });

  const tops = (await git(tree.path, "ls-tree", "-d", "--name-only", BASE)).split("\n");
  const half = tops.filter((_, number) => number % 2 === 0);
  await git(tree.path, "sparse-checkout", "set", "--cone", ...half);
  await createsOf(scene, "sparse, with half the top directories", "dir-0/file-0.c", runs);
  await git(tree.path, "sparse-checkout", "disable");

  await git(tree.path, "lfs", "install", "--local");
  const assets = Array.from({ length: LFS.files }, (_, number) => [`${number}.bin`, randomBytes(LFS.bytes)]);
  await tree.commit({ ".gitattributes": "*.bin filter=lfs -text\n", ...Object.fromEntries(assets) });
  await createsOf(scene, `with ${LFS.files} files in Git LFS`, "0.bin", runs);
}
