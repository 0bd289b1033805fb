import type { ChangedFile, WorktreeDiff } from "@openclaw/worktrees-core";
import { marksOf } from "@openclaw/worktrees-core/protocol";
import { type Column, table } from "./table.ts";
import { count, paint, printable, shortId } from "./text.ts";

function colour(line: string): string {
  if (/^(diff |index |--- |\+\+\+ )/.test(line)) return paint("bold", line);
  if (line.startsWith("@@")) return paint("cyan", line);
  if (line.startsWith("+")) return paint("green", line);
  return line.startsWith("-") ? paint("red", line) : line;
}

export function patchLines({ patch }: WorktreeDiff): string[] {
  if (!patch) return [];
  return patch
    .replace(/\n$/, "")
    .split(/\r?\n/)
    .map((line) => colour(printable(line, "\t")));
}

function stageOf({ committed, uncommitted }: ChangedFile): string {
  if (committed) return uncommitted ? "both" : "committed";
  return uncommitted ? "uncommitted" : "";
}

const COLUMNS: Column<ChangedFile>[] = [
  { title: "ADDED", cell: (file) => (file.binary ? "" : `+${file.additions}`), style: () => "green" },
  { title: "DELETED", cell: (file) => (file.binary ? "" : `-${file.deletions}`), style: () => "red" },
  { title: "FILE", cell: ({ oldPath, path }) => (oldPath === undefined ? path : `${oldPath} → ${path}`) },
  { title: "WORK", cell: stageOf },
  { title: "NOTE", cell: (file) => marksOf(file).join(", ") },
];

export async function statLines({ files }: WorktreeDiff): Promise<string[]> {
  return files.length === 0 ? [] : table(files, COLUMNS);
}

/** The commits, and how much is not in them. */
export function summaryLines({ commits, commitCount, uncommittedFiles }: WorktreeDiff): string[] {
  const more = commitCount - commits.length;
  return [
    ...(commitCount > 0 ? [`${count(commitCount, "commit")}:`] : []),
    ...commits.map(({ id, subject }) => `  ${shortId(id)} ${printable(subject)}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
    ...(uncommittedFiles > 0 ? [`Uncommitted work in ${count(uncommittedFiles, "file")}.`] : []),
  ];
}
