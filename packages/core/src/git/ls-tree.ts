import type { BytePath } from "../system/byte-path.ts";
import type { Entry } from "./entries.ts";
import type { Git } from "./run.ts";

type Visit = (entry: Entry, size: number) => void;

/** Each line is `<mode> <type> <oid>`, the size if it was asked for, a tab and the path. */
function eachLine(git: Git, args: string[], visit: Visit): Promise<void> {
  return git.eachField(["ls-tree", "-r", "-z", "--full-tree", ...args], (line: BytePath) => {
    const tab = line.indexOf("\t");
    const [mode = "", , oid = "", size] = line.slice(0, tab).split(/ +/);
    visit({ mode, oid, path: line.slice(tab + 1) }, Number(size) || 0);
  });
}

/** Visits the files, links and submodules of a commit. Without `withSizes`, each size is 0 and no blob is read. */
export function eachFileOf(
  git: Git,
  commit: string,
  { withSizes, below }: { withSizes: boolean; below?: string },
  visit: Visit,
): Promise<void> {
  return eachLine(git, [...(withSizes ? ["--long"] : []), commit, ...(below ? [`${below}/`] : [])], visit);
}

/** Visits the directories and submodules of a commit, each before those inside it. */
export function eachDirectoryOf(git: Git, commit: string, visit: (entry: Entry) => void): Promise<void> {
  return eachLine(git, ["-d", commit], visit);
}
