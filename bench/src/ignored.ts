import { join } from "node:path";
import { openWorktrees } from "@openclaw/worktrees-core";
import { type DataSize, digestOf, MB, verifyData, writeData } from "./data.ts";
import { commandLine, library, rowName } from "./interfaces.ts";
import { type Report, sample, sampleBaseline } from "./measure.ts";
import { ENV, git } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";
import { trimIfInFile } from "./volume.ts";

const DATA = "data";
const FILES_PER_DIRECTORY = 100;
const ADD = "git worktree add, without the data";
const REMOVE = "git worktree remove --force";

async function plainGit(report: Report, tree: Tree, path: string, size: DataSize): Promise<void> {
  await sampleBaseline(report, ADD, () => git(tree.path, "worktree", "add", "-q", "--detach", path, BASE));
  writeData(join(path, DATA), size, FILES_PER_DIRECTORY);
  await sampleBaseline(report, REMOVE, () => tree.removeWithGit(path));
  await trimIfInFile(tree.path);
}

/**
 * A removal that keeps an ignored directory, beside git's, which deletes it. Our checkout is restored for each
 * next sample and git's is written afresh, so the volume never holds the data more than twice.
 */
export async function benchIgnored(
  report: Report,
  tree: Tree,
  directory: string,
  { size, runs }: { size: DataSize; runs: number },
): Promise<void> {
  const amount = size.bytes < 1000 * MB ? `${size.bytes / MB} MB` : `${size.bytes / (1000 * MB)} GB`;
  const data = `${amount} of ignored data in ${size.files.toLocaleString("en")} files`;
  await tree.commit({ ".gitignore": `/${DATA}/\n` });
  const worktrees = openWorktrees({ stateDir: join(directory, "state"), env: ENV });
  try {
    const { id, path } = await library(worktrees).create(tree.path);
    await worktrees.settle();
    writeData(join(path, DATA), size, FILES_PER_DIRECTORY);
    const digest = digestOf(join(path, DATA));
    for (let round = 0; round < runs; round++) {
      await plainGit(report, tree, join(directory, "git"), size);
      for (const through of [library(worktrees), commandLine(worktrees)]) {
        const removal = rowName(through, `remove, keeping ${data}`);
        const { removed } = await sample(report, worktrees, removal, REMOVE, () => through.remove(id));
        if (!removed) throw new Error(`${path} was not removed`);
        await sample(report, worktrees, rowName(through, "restore, with that data"), ADD, () =>
          through.restore(id),
        );
        await tree.verify(path, 0);
        verifyData(join(path, DATA), digest);
      }
    }
  } finally {
    await worktrees.close();
  }
  report.note("After each restore, every file of the data was read and found equal to what was written.");
}
