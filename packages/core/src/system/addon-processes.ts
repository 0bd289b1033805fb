// macOS and Windows have no /proc, so the addon asks them. Without it, no process is found there.

import { realpathSync } from "node:fs";
import * as native from "@openclaw/worktrees-native-clone";
import { type BytePath, toBytes } from "./byte-path.ts";
import { WINDOWS, withForwardSlashes } from "./platform.ts";
import { type ProcessTable, relativeToTree } from "./process-table.ts";

function workingDirectory(pid: number): BytePath | undefined {
  const path = native.readWorkingDirectory(pid);
  if (!WINDOWS) return path.toString("latin1") || undefined;
  // Windows keeps the spelling that the process gave. A share is left alone, since its server may not answer.
  if (!/^[a-z]:/i.test(path.toString())) return undefined;
  try {
    return toBytes(withForwardSlashes(realpathSync.native(path.toString())));
  } catch {
    return undefined;
  }
}

export const addonProcesses: ProcessTable = {
  list: native.listProcesses,
  describe(pid) {
    const facts = native.describeProcess(pid);
    return facts && { ...facts, name: facts.name.replace(/\.exe$/i, "") };
  },
  workingDirectory,
  lookInto(pid, tree, ignored) {
    const root = toBytes(withForwardSlashes(tree));
    for (const { descriptor, path } of native.listWrittenFiles(pid)) {
      const writes = relativeToTree(root, path.toString("latin1"));
      if (writes && !ignored.includes(descriptor)) return { pid, writes };
    }
    return relativeToTree(root, workingDirectory(pid)) === undefined ? undefined : { pid };
  },
};
