// A checkout in the making lies in a directory of ours, with its index beside it, until it is joined to its git
// directory.

import { constants, copyFileSync, linkSync } from "node:fs";
import { join } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import { indexIn, treeIn } from "../directories.ts";
import { writeGitFile } from "../git/registration.ts";
import { transfer } from "../system/trees.ts";
import type { Profile } from "./profile.ts";
import { markIndexCurrent } from "./write.ts";

/** The index that a checkout was handed over with, in its git directory. */
export const PRISTINE_INDEX = "openclaw-pristine-index";

export interface Job {
  profile: Profile;
  budget: Budget;
  /** It is on record, in the journal or as scratch. */
  directory: string;
  /** A caller is waiting for these very files. */
  isAwaited?: boolean;
  /** The checkout will be provisioned from the profile's source, and so can use what was copied ahead. */
  isProvisioned?: boolean;
  /** It will get build outputs of up to this time from another checkout. Its files must be newer. */
  outputTime?: number;
}

/** Moves an index file into a git directory, as both its index and its pristine index. */
export async function installIndex(file: string, gitDir: string): Promise<void> {
  const [index, pristineIndex] = [join(gitDir, "index"), join(gitDir, PRISTINE_INDEX)];
  await transfer(file, index, `${index}.lock`);
  try {
    // git replaces the index and never rewrites it, so a hard link keeps this one as it is.
    linkSync(index, pristineIndex);
  } catch {
    copyFileSync(index, pristineIndex, constants.COPYFILE_FICLONE);
  }
}

/** Joins the files to their git directory. Returns the volume's time, from which any change to them can be seen. */
export async function joinToGitDir(directory: string, gitDir: string): Promise<number> {
  writeGitFile(treeIn(directory), gitDir);
  const since = markIndexCurrent(directory);
  await installIndex(indexIn(directory), gitDir);
  return since;
}
