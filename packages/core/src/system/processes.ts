// Finding the processes in a tree. Those of other users, and those outside our container, are hidden.

import { realpathSync } from "node:fs";
import { addonProcesses } from "./addon-processes.ts";
import { type BytePath, toBytes } from "./byte-path.ts";
import { withForwardSlashes } from "./platform.ts";
import { type ProcessFacts, type ProcessInTree, relativeToTree } from "./process-table.ts";
import { procfsProcesses } from "./procfs.ts";
import { yielder } from "./yield.ts";

const table = process.platform === "linux" ? procfsProcesses : addonProcesses;

export function describeProcess(pid: number): ProcessFacts | undefined {
  return table.describe(pid);
}

/** `tree` is a real path. With `ignoresOwnOutput`, our own stdout and stderr do not count as open files. */
export async function findProcessesIn(
  tree: string,
  { ignoresOwnOutput = false } = {},
): Promise<ProcessInTree[]> {
  const found: ProcessInTree[] = [];
  const yieldIfDue = yielder();
  for (const pid of table.list()) {
    const inTree = table.lookInto(pid, tree, ignoresOwnOutput && pid === process.pid ? [1, 2] : []);
    if (inTree) found.push(inTree);
    await yieldIfDue();
  }
  return found;
}

/** The directories of a tree that are some process's working directory. */
export function findWorkingDirectories(tree: string): BytePath[] {
  const root = toBytes(withForwardSlashes(realpathSync.native(tree)));
  return [...new Set(table.list().flatMap((pid) => relativeToTree(root, table.workingDirectory(pid)) ?? []))];
}
