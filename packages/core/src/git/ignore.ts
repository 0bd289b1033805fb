import { type BytePath, nulTerminated, toBytes, toText } from "../system/byte-path.ts";
import type { Git } from "./run.ts";

/** Past this many, matching each path against each pathspec costs more than the walk that it saves. */
const MAX_PATHSPECS = 100;
/** Asking about a whole `node_modules` at once would hold several copies of its listing. */
const BATCH_PATHS = 5000;

/** Arguments that narrow a command to these paths, or none when that is not possible or not worth it. */
export function narrowTo(paths: readonly BytePath[]): string[] {
  const fit =
    paths.length <= MAX_PATHSPECS && paths.every((path) => path !== "" && toBytes(toText(path)) === path);
  return fit ? ["--", ...paths.map((path) => `:(literal)${toText(path)}`)] : [];
}

/** The gitignore pattern that matches this one path, and all below it. */
export function patternFor(path: string): string {
  return `/${path.replace(/[\\*?[]| $/g, "\\$&")}`;
}

/** The paths that the ignore rules match, tracked or not, and the rest. None may lie behind a symbolic link. */
export async function splitIgnored(
  git: Git,
  paths: readonly BytePath[],
): Promise<[ignored: BytePath[], rest: BytePath[]]> {
  const [ignored, rest]: [BytePath[], BytePath[]] = [[], []];
  for (let start = 0; start < paths.length; start += BATCH_PATHS) {
    const batch = paths.slice(start, start + BATCH_PATHS);
    // The "./" keeps a leading colon from being read as pathspec magic.
    const input = nulTerminated(batch.map((path) => `./${path}`));
    const options = { input, accept: [1], env: { GIT_FLUSH: "0" } };
    const matched = new Set(await git.fields(["check-ignore", "--no-index", "-z", "--stdin"], options));
    for (const path of batch) (matched.has(`./${path}`) ? ignored : rest).push(path);
  }
  return [ignored, rest];
}

export async function matchIgnored(git: Git, paths: readonly BytePath[]): Promise<Set<BytePath>> {
  return new Set((await splitIgnored(git, paths))[0]);
}

export interface Untracked {
  /** Files that `git add -A` would take. */
  visible: Set<BytePath>;
  /** Files and whole directories that an ignore rule matches. */
  ignored: Set<BytePath>;
}

/** How git sees the untracked files at and below these paths. */
export async function classifyUntracked(git: Git, paths: readonly BytePath[]): Promise<Untracked> {
  const untracked: Untracked = { visible: new Set(), ignored: new Set() };
  if (paths.length === 0) return untracked;
  const options = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=all", "--no-renames"];
  await git.eachField(["status", "--porcelain", "-z", ...options, ...narrowTo(paths)], (field) => {
    if (field.startsWith("??")) untracked.visible.add(field.slice(3));
    if (field.startsWith("!!")) untracked.ignored.add(field.slice(3).replace(/\/$/, ""));
  });
  return untracked;
}
