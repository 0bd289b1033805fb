// make, cargo and tsc take an output to be current if it is newer than its sources. Prepared files may be older than
// an included output that the source built from other code. So they get the time at which git would have written them.

import { lstatSync, rmSync, utimesSync } from "node:fs";
import type { Context } from "../context.ts";
import { indexIn, treeIn } from "../directories.ts";
import { ancestorsOf, type BytePath, below } from "../system/byte-path.ts";
import { readVolumeClock } from "../system/volume-clock.ts";
import { yielder } from "../system/yield.ts";
import { IndexFile } from "./index-file.ts";

/** The usual names of what is built from tracked files. Dependencies and secrets are not, and so cost no new dates. */
const BUILD_OUTPUT =
  /(^|\/)(_?build([-_][^/]*)?|cmake-build-[^/]*|dist|target|out|lib|obj|bin|gen|generated)(\/|$)|\.(o|obj|a|so|class|tsbuildinfo)$/i;
const DEPENDENCY = /(^|\/)(node_modules|\.?venv|vendor)\//;

export function isBuildOutput(path: BytePath): boolean {
  return BUILD_OUTPUT.test(path) && !DEPENDENCY.test(path);
}

/** Dates the files of an unused checkout now, and has its index follow. */
export async function redate(ctx: Context, directory: string, commit: string): Promise<void> {
  const index = await IndexFile.read(indexIn(directory), commit);
  const files = [...index.checkedOut()].filter(({ isRegularFile }) => isRegularFile);
  const [tree, now] = [treeIn(directory), readVolumeClock(directory) / 1000];
  const yieldIfDue = yielder(ctx.signal);
  for (const entry of files) {
    utimesSync(below(tree, entry.path), now, now);
    index.setRedated(entry, lstatSync(below(tree, entry.path), { bigint: true }));
    await yieldIfDue();
  }
  // An edit within this second can escape git, and is then looked for only in directories that are as new.
  for (const path of ancestorsOf(files.map((entry) => entry.path))) {
    utimesSync(below(tree, path), now, now);
    await yieldIfDue();
  }
  rmSync(indexIn(directory));
  await index.write(indexIn(directory));
}
