// Which branch a checkout is working on. This is read from files, so that listing worktrees starts no process.

import { join } from "node:path";
import { readIfPresent } from "../system/files.ts";
import { listLinkedGitDirs } from "./checkouts.ts";
import { HEADS, readAllHeads } from "./refs.ts";
import { readReftableHead } from "./reftable-head.ts";
import { readHeadFile, registeredPath } from "./registration.ts";
import type { Repository } from "./repository.ts";

/** Where an unfinished rebase or bisect notes the branch to return to, and what it writes before the name. */
export const RETURN_NOTES = [
  ["rebase-merge/head-name", HEADS],
  ["rebase-apply/head-name", HEADS],
  ["BISECT_START", ""],
] as const;

/** What the HEAD file says in a repository that keeps its refs in a reftable. */
const REFTABLE_PLACEHOLDER = ".invalid";

export function readReturnBranch(gitDir: string): string | undefined {
  for (const [note, prefix] of RETURN_NOTES) {
    const text = readIfPresent(join(gitDir, note))?.trim();
    // A bisect that began on a detached HEAD notes a commit.
    if (text?.startsWith(prefix) && !/^[0-9a-f]{40,64}$/.test(text)) return text.slice(prefix.length);
  }
  return undefined;
}

/** The branch that is checked out, or else the one that an unfinished rebase or bisect will return to. */
export function readWorkingBranch(gitDir: string): string | undefined {
  const inFile = readHeadFile(gitDir);
  const branch = inFile === REFTABLE_PLACEHOLDER ? readReftableHead(gitDir)?.slice(HEADS.length) : inFile;
  return branch ?? readReturnBranch(gitDir);
}

/** The path of the checkout that is working on a branch. git allows only one, since a commit would change both. */
export async function findBranchUser(
  repo: Pick<Repository, "git" | "commonDir" | "repoRoot">,
  branch: string,
): Promise<string | undefined> {
  const checkedOut = (await readAllHeads(repo.git)).find((head) => head.branch === branch);
  if (checkedOut) return checkedOut.path;
  if (readReturnBranch(repo.commonDir) === branch) return repo.repoRoot;
  const gitDir = listLinkedGitDirs(repo.commonDir).find((each) => readReturnBranch(each) === branch);
  return gitDir && registeredPath(gitDir);
}
