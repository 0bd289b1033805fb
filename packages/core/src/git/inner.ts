// Questions for a submodule or a nested repository, and about one.

import type { Git } from "./run.ts";

export async function readLayout(git: Git): Promise<{ objectDir: string; oidLength: number }> {
  const args = ["rev-parse", "--show-object-format", "--path-format=absolute", "--git-path", "objects"];
  const [format, ...objectDir] = await git.lines(args);
  return { objectDir: objectDir.join("\n"), oidLength: format === "sha256" ? 64 : 40 };
}

/** The name of the object that a commit has at a path, if it has any. For a submodule that is its commit. */
export async function readObjectAt(git: Git, commit: string, path: string): Promise<string | undefined> {
  return (
    (await git.text(["rev-parse", "--verify", "--quiet", `${commit}:${path}`], { accept: [1] })) || undefined
  );
}
