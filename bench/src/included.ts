import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { openWorktrees, type Worktrees } from "@openclaw/worktrees-core";
import { formatBytes } from "@openclaw/worktrees-core/protocol";
import { type DataSize, digestOf, verifyData, walk, writeData } from "./data.ts";
import { library } from "./interfaces.ts";
import { median, type Report } from "./measure.ts";
import { ENV, run } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";
import { awaitDeletions, bytesByDu, usedBytes } from "./volume.ts";

export const INCLUDED = "node_modules";
/** Directories cannot be shared between snapshots, so the generated one has as many as installed packages do. */
const FILES_PER_DIRECTORY = 10;

/** The bytes in use at one moment, by each way of counting. */
type Usage = Record<"du" | "statfs", number>;

/** Fills the source's included directory, and lists its regular files. */
async function fill(root: string, content: string | DataSize): Promise<string[]> {
  if (typeof content !== "string") writeData(root, content, FILES_PER_DIRECTORY);
  else
    await run("cp", ["--archive", "--no-preserve=links,ownership", "--reflink=never", `${content}/.`, root]);
  const files = [...walk(root)].filter(({ stats }) => stats.isFile() && stats.mode & 0o200);
  if (files.length === 0) throw new Error(`${content} has no file that a run could change`);
  return files.map(({ path }) => path);
}

/** Gives the source an ignored directory that `.worktreeinclude` lists: a copy of a real one, or a generated one. */
export async function include(
  report: Report,
  tree: Tree,
  content: string | DataSize,
): Promise<{ files: string[]; directoryBytes: number }> {
  await tree.commit({ ".gitignore": `/${INCLUDED}/\n`, ".worktreeinclude": `/${INCLUDED}/\n` });
  const files = await fill(join(tree.path, INCLUDED), content);
  const directoryBytes = await bytesByDu(join(tree.path, INCLUDED));
  report.note(
    `The directory takes ${formatBytes(directoryBytes)}, in ${files.length.toLocaleString("en")} files.`,
  );
  return { files, directoryBytes };
}

async function usageOf(worktrees: Worktrees, directory: string): Promise<Usage> {
  await worktrees.settle();
  await awaitDeletions(directory);
  return { statfs: await usedBytes(directory), du: await bytesByDu(directory) };
}

/** `totals` has the usage before the first run, and then after each. */
function describeGrowth(totals: number[], directoryBytes: number): string {
  const [first = 0, ...later] = totals.slice(1).map((total, index) => total - (totals[index] as number));
  const share = (bytes: number): string =>
    `${((100 * bytes) / directoryBytes).toFixed(2)}% (${bytes < 0 ? "-" : ""}${formatBytes(Math.abs(bytes))})`;
  const all = later.reduce((sum, bytes) => sum + bytes, first);
  return (
    `the first run adds ${share(first)}; each later one a median of ${share(median(later))}, ` +
    `and at most ${share(Math.max(...later))}; all together ${share(all)}`
  );
}

function registryBytes({ stateDir }: Worktrees): number {
  const files = [...walk(join(stateDir, "state"))].filter(({ stats }) => stats.isFile());
  return files.reduce((sum, { stats }) => sum + stats.size, 0);
}

/** The disk that runs leave in use, when each changes one file of a directory that `.worktreeinclude` lists. */
export async function benchIncluded(
  report: Report,
  tree: Tree,
  directory: string,
  { content, runs }: { content: string | DataSize; runs: number },
): Promise<void> {
  const { files, directoryBytes } = await include(report, tree, content);

  const worktrees = openWorktrees({ stateDir: join(directory, "state"), env: ENV });
  try {
    // The spare and the template are there before the first run, so that they do not count against it.
    await worktrees.warm({ repoRoot: tree.path, baseRef: BASE });
    const usages = [await usageOf(worktrees, directory)];
    const checked = new Set([1, Math.ceil(runs / 2), runs]);
    const digests = new Map<string, string>();
    for (let number = 1; number <= runs; number++) {
      const { id, path } = await library(worktrees).create(tree.path);
      const file = files[Math.floor(((number - 1) * files.length) / runs)] as string;
      appendFileSync(join(path, INCLUDED, file), `\nchanged by run ${number}\n`);
      if (checked.has(number)) digests.set(id, digestOf(join(path, INCLUDED)));
      if (!(await worktrees.remove({ id })).removed) throw new Error(`${path} was not removed`);
      usages.push(await usageOf(worktrees, directory));
    }
    for (const way of ["du", "statfs"] as const) {
      const totals = usages.map((usage) => usage[way]);
      report.note(`By ${way}, ${describeGrowth(totals, directoryBytes)}.`);
    }
    report.note(
      "du counts each clone of a file in full, and statfs counts what others write to the volume too.",
    );
    report.note(`The registry, with its log, ends at ${formatBytes(registryBytes(worktrees))}.`);

    for (const [id, digest] of digests) {
      const { path } = await worktrees.restore({ id });
      await tree.verify(path, 0);
      verifyData(join(path, INCLUDED), digest);
    }
    report.note(`Runs ${[...checked].join(", ")} were restored, and found equal to what was removed.`);
  } finally {
    await worktrees.close();
  }
}
