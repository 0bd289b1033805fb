import type { WorktreeDiff } from "../protocol/inspection.ts";
import { toText } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import type { Git } from "./run.ts";

/** The user's own settings must neither start a program nor change what is printed. */
const DIFF = [
  "diff",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--no-renames",
  "--ignore-submodules=dirty",
  "--submodule=short",
];
const CONFIG = ["core.bigFileThreshold=16m", "core.quotePath=false"];

export interface PatchForm {
  maxBytes: number;
  /** Includes binary files, and has a character for each byte. */
  exact?: boolean;
}

/** Reads the diff from one commit to another, or to the files in the checkout when there is no `end`. */
export async function readDiff(
  git: Git,
  base: string,
  end: string | undefined,
  { maxBytes, exact }: PatchForm,
): Promise<WorktreeDiff> {
  const range = [base, ...(end ? [end] : []), "--"];
  // `git apply` refuses a patch without context, which `diff.context` can ask for.
  const form = ["--src-prefix=a/", "--dst-prefix=b/", ...(exact ? ["--binary", "--unified=3"] : [])];
  const parts: Buffer[] = [];
  let size = 0;
  const onData = (data: Buffer): void => {
    if (size < maxBytes) parts.push(data.subarray(0, maxBytes - size));
    size += data.length;
  };
  const [counts] = await waitForAll([
    git.fields([...DIFF, "--numstat", "-z", ...range], { config: CONFIG }),
    git.run([...DIFF, ...form, ...range], { config: CONFIG, onData }),
  ]);
  const files = counts.map((line) => {
    const [added, deleted, ...path] = line.split("\t");
    return {
      path: toText(path.join("\t")),
      additions: Number(added) || 0,
      deletions: Number(deleted) || 0,
      binary: added === "-",
    };
  });
  const patch = Buffer.concat(parts).toString(exact ? "latin1" : "utf8");
  return { base, files, patch, truncated: size > maxBytes };
}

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
