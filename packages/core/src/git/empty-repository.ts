import { writeCommits } from "./objects.ts";
import { HEADS, setRef } from "./refs.ts";
import type { Git } from "./run.ts";

const BRANCH = "main";

/** Makes a repository in `git`'s folder, with one commit that has no file and nothing from the user's templates. */
export async function initEmptyRepository(git: Git, time: number): Promise<void> {
  await git.run(["init", "--quiet", "--template=", `--initial-branch=${BRANCH}`]);
  const commit = await writeCommits(git, time, [{ message: "Start", parents: [], changes: [] }]);
  await setRef(git, HEADS + BRANCH, commit);
}
