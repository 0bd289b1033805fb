import { HEADS, readFullName } from "./refs.ts";
import { findRemoteIn, REMOTES } from "./remote-names.ts";
import type { Git } from "./run.ts";

/** A local or a remote-tracking branch. */
export interface BranchRef {
  ref: string;
  /** The name that it has, or would have, as a local branch. */
  name: string;
}

/** The branch that a revision names, if it names one. */
export async function readBranchRef(git: Git, revision: string): Promise<BranchRef | undefined> {
  const ref = await readFullName(git, revision);
  if (ref.startsWith(HEADS)) return { ref, name: ref.slice(HEADS.length) };
  if (!ref.startsWith(REMOTES)) return undefined;
  const short = ref.slice(REMOTES.length);
  const [first = "", ...rest] = short.split("/");
  // With only one slash, there is no doubt where the remote's name ends.
  const remote = (rest.length > 1 && findRemoteIn(short, await git.lines(["remote"]))) || first;
  const name = short.slice(remote.length + 1);
  return name ? { ref, name } : undefined;
}
