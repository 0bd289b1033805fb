import { join } from "node:path";
import type { CheckoutResult, Worktrees } from "@openclaw/worktrees-core";
import { formatBytes } from "@openclaw/worktrees-core/protocol";
import { commandLine, type Interface, library, rowName, withState } from "./interfaces.ts";
import { atOnce, inTurn, median, Report, sample, sampleBaseline, timed, watchStalls } from "./measure.ts";
import { statusInTerminal } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";
import { usedBytes } from "./volume.ts";

const MANY = 8;
const ADD = "git worktree add";
const REMOVE = "git worktree remove --force";
const STATUS = "the same after git worktree add";

/** Ours beside plain git, on one tree and one volume. */
export class LifecycleBench {
  readonly report = new Report();
  readonly #tree: Tree;
  readonly #directory: string;
  readonly #runs: number;
  readonly #disk = { git: [] as number[], ours: [] as number[] };
  #idleStall = 0;
  #peakRss = 0;

  constructor(tree: Tree, directory: string, runs: number) {
    this.#tree = tree;
    this.#directory = directory;
    this.#runs = runs;
  }

  async run(withMany: boolean): Promise<void> {
    const sampler = setInterval(() => {
      this.#peakRss = Math.max(this.#peakRss, process.memoryUsage.rss());
    }, 20);
    for (let round = 0; round < this.#runs; round++) {
      await this.#plainGit();
      await withState(this.#tree, this.#directory, (worktrees) => this.#round(worktrees, round === 0));
    }
    if (withMany) await withState(this.#tree, this.#directory, (worktrees) => this.#many(worktrees));
    clearInterval(sampler);
    const [theirs, ours] = [median(this.#disk.git), Math.max(median(this.#disk.ours), 0)];
    this.report.note(
      `Disk for one more worktree: ${formatBytes(ours)}, ${((100 * ours) / theirs).toFixed(2)}% of git's ${formatBytes(theirs)}.`,
    );
    this.report.note(
      `Host process: peak memory ${formatBytes(this.#peakRss)}, and its longest stall while idle beside plain git ${Math.round(this.#idleStall)} ms.`,
    );
  }

  async #plainGit(): Promise<void> {
    const before = await usedBytes(this.#directory);
    const stopWatching = watchStalls();
    const [added, path] = await timed(() => this.#tree.addWithGit(this.#directory));
    this.report.baseline(ADD, added);
    this.report.baseline(STATUS, (await timed(() => statusInTerminal(path)))[0]);
    this.#disk.git.push((await usedBytes(this.#directory)) - before);
    await this.#tree.edit(path, 2);
    this.report.baseline(REMOVE, (await timed(() => this.#tree.removeWithGit(path)))[0]);
    this.#idleStall = Math.max(this.#idleStall, stopWatching());
  }

  async #round(worktrees: Worktrees, deep: boolean): Promise<void> {
    const tree = this.#tree;
    const first = await sample(this.report, worktrees, "first create, nothing prepared", ADD, () =>
      library(worktrees).create(tree.path),
    );
    await tree.verify(first.path, 0);
    for (const through of [library(worktrees), commandLine(worktrees)])
      await this.#verbs(worktrees, through, deep && through.name === "library");
    await tree.moveBase();
    const moved = await sample(this.report, worktrees, "create, base moved by 20 files", ADD, () =>
      library(worktrees).create(tree.path),
    );
    await tree.verify(moved.path, 0, deep);
  }

  async #verbs(worktrees: Worktrees, through: Interface, deep: boolean): Promise<void> {
    const tree = this.#tree;
    const row = (name: string): string => rowName(through, name);
    const firstStatus = async ({ path }: CheckoutResult): Promise<void> =>
      this.report.add(row("first git status"), STATUS, (await timed(() => statusInTerminal(path)))[0]);

    const before = await usedBytes(this.#directory);
    const { id, path } = await sample(
      this.report,
      worktrees,
      row("create, same base"),
      ADD,
      () => through.create(tree.path),
      firstStatus,
    );
    if (through.name === "library") this.#disk.ours.push((await usedBytes(this.#directory)) - before);
    await tree.verify(path, 0);
    await tree.edit(path, 2);
    const { removed } = await sample(this.report, worktrees, row("remove, two changed files"), REMOVE, () =>
      through.remove(id),
    );
    if (!removed) throw new Error(`${path} was not removed`);
    await sample(this.report, worktrees, row("restore, two changed files"), ADD, () => through.restore(id));
    await tree.verify(path, 2, deep);
    await worktrees.remove({ id });
    await worktrees.settle();
  }

  async #many(worktrees: Worktrees): Promise<void> {
    for (const [name, repeat] of [
      ["at once", atOnce],
      ["back to back", inTurn],
    ] as const) {
      await sampleBaseline(this.report, `git, ${name}`, () =>
        repeat(MANY, () => this.#tree.addWithGit(this.#directory)),
      );
      await this.#tree.discard(join(this.#directory, "git"));
      await worktrees.warm({ repoRoot: this.#tree.path, baseRef: BASE });
      const create = (): Promise<CheckoutResult> => library(worktrees).create(this.#tree.path);
      const created = await sample(this.report, worktrees, `${MANY} creates ${name}`, `git, ${name}`, () =>
        repeat(MANY, create),
      );
      for (const { path } of created) await this.#tree.verify(path, 0);
      for (const { path } of created) await this.#tree.discard(path);
    }
  }
}
