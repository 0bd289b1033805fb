// The commands of a landing. They act for the user, so unlike all our others they obey the user's settings and
// run the user's hooks.

import { WorktreeError } from "../errors.ts";
import { HEADS } from "./refs.ts";
import type { Git } from "./run.ts";

/** A hook may run a whole test suite. */
const HOOKS_MS = 30 * 60 * 1000;

/**
 * git finds the repository from the folder, which the caller has checked. A hook would inherit `GIT_DIR`, and any
 * git that it ran in a submodule or a dependency would then work on the wrong repository.
 */
export function asUserIn(git: Git, folder: string): Git {
  return git.with({ cwd: folder, gitDir: undefined, workTree: undefined, actsAsUser: true });
}

/** A failure quotes much more than our other commands do, since what a hook printed is the explanation. */
async function run(git: Git, args: string[], input?: Buffer | string): Promise<void> {
  const { code, stdout, stderr } = await git.run(args, {
    input,
    accept: [1, 2, 128],
    timeoutMs: HOOKS_MS,
    // There is no terminal for an editor, and git takes this one to mean "accept the text as it is".
    env: { GIT_EDITOR: ":" },
  });
  if (code === 0) return;
  const said = stderr.trim() || stdout.toString().trim() || "a hook refused, and printed nothing";
  const hint = "Fix what git or its hook reports, then try again.";
  throw new WorktreeError("git-failed", `git ${args[0]} failed: ${said}`, hint);
}

export function commitStaged(git: Git, message: Buffer | string): Promise<void> {
  return run(git, ["commit", "--quiet", "--file=-"], message);
}

/** Puts the commits that HEAD has after `upstream` on top of `onto`. A conflict is a failure. */
export function rebase(git: Git, upstream: string, onto: string): Promise<void> {
  // If rerere staged a resolution, nothing would show why the rebase had stopped.
  const options = ["--quiet", "--merge", "--no-autostash", "--no-rerere-autoupdate"];
  return run(git, ["rebase", ...options, "--onto", onto, upstream]);
}

export function continueRebase(git: Git): Promise<void> {
  return run(git, ["rebase", "--continue"]);
}

/** Moves the branch that is checked out, with its files. No setting can make it stash or overwrite anything. */
export function fastForward(git: Git, commit: string): Promise<void> {
  const options = ["--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore"];
  return run(git, ["merge", ...options, commit]);
}

/** Moves a branch that nobody has checked out. Fails unless it is still at `from`. */
export function advanceBranch(git: Git, branch: string, from: string, to: string): Promise<void> {
  return run(git, ["update-ref", "-m", "land: Fast-forward", HEADS + branch, to, from]);
}
