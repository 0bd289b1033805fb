// make, cargo and tsc take an output to be current if it is newer than its sources. Prepared files may be older than
// an included output that the source built from other code. So they get the time at which git would have written them.

import { lstatSync, rmSync, utimesSync } from "node:fs";
import type { Context } from "../context.ts";
import { indexIn, treeIn } from "../directories.ts";
import { ancestorsOf, type BytePath, below } from "../system/byte-path.ts";
import { measure } from "../system/trees.ts";
import { readVolumeClock } from "../system/volume-clock.ts";
import { yielder } from "../system/yield.ts";
import { IndexFile } from "./index-file.ts";

/** Dependencies and secrets are not built from tracked files. Anything else may be, whatever its name. */
const NEVER_BUILT = /(^|\/)(node_modules|\.?venv|vendor|\.yarn|\.env(\.[^/]*)?)(\/|$)/;

/** When the newest of these paths in a checkout was written, of those that may be build outputs. Otherwise 0. */
export async function findOutputTime(root: string, paths: BytePath[]): Promise<number> {
  let newest = 0;
  for (const path of paths.filter((path) => !NEVER_BUILT.test(path)))
    newest = Math.max(newest, (await measure(below(root, path))).lastChangeMs);
  return newest;
}

/** Dates the files of an unused checkout now, unless all are later than `time`, and has its index follow. */
export async function redate(ctx: Context, directory: string, commit: string, time: number): Promise<void> {
  const index = await IndexFile.read(indexIn(directory), commit);
  if (index.oldestTime() > time) return;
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
