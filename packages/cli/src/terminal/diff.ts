import type { ChangedFile, WorktreeDiff } from "@openclaw/worktrees-core";
import { count, marksOf, shortId } from "@openclaw/worktrees-core/protocol";
import { type Column, table } from "./table.ts";
import { paint, printable, type Style } from "./text.ts";

const HUNK_STYLES: Record<string, Style> = { "@": "cyan", "+": "green", "-": "red" };

/** A deleted line that begins with `-- ` looks like a header, so only its place in the patch tells them apart. */
export function patchLines({ patch }: Pick<WorktreeDiff, "patch">): string[] {
  let isHeader = true;
  return (patch ? patch.replace(/\r?\n$/, "").split(/\r?\n/) : []).map((line) => {
    isHeader = line.startsWith("diff ") || (isHeader && !line.startsWith("@@"));
    const [style, text] = [isHeader ? "bold" : HUNK_STYLES[line.charAt(0)], printable(line, "\t")] as const;
    return style ? paint(style, text) : text;
  });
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
