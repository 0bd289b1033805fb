import type { Git } from "./run.ts";

/**
 * Names each change by its content, whatever commit it is in. A change is a commit against its parent, or
 * against the second commit of its pair. One that changes nothing is left out.
 */
export async function readPatchIds(
  git: Git,
  changes: (readonly [commit: string, from?: string])[],
): Promise<string[]> {
  const options = ["-p", "-U1", "--full-index", "--no-renames", "--no-ext-diff", "--no-textconv"];
  const input = changes.map((commits) => `${commits.join(" ")}\n`).join("");
  const { stdout } = await git.run(["diff-tree", "--stdin", ...options], { input });
  return (await git.lines(["patch-id", "--verbatim"], { input: stdout })).map(
    (line) => line.split(" ")[0] ?? "",
  );
}

/** Whether a merge between the two commits changed more than merging its parents does. */
export async function hasEditsInMerges(git: Git, from: string, to: string): Promise<boolean> {
  const { stdout: input } = await git.run(["rev-list", "--merges", `${from}..${to}`, "--"]);
  const args = ["diff-tree", "--stdin", "--cc", "--no-commit-id", "--no-ext-diff", "--no-textconv"];
  return input.length > 0 && (await git.text(args, { input })) !== "";
}
