import { basename } from "node:path";
import type { ListedWorktree, WorktreeDetails, WorktreeState } from "@openclaw/worktrees-core";
import { describeState, formatBytes, shortId } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { describeSnapshots } from "../terminal/outcomes.ts";
import { type Column, table } from "../terminal/table.ts";
import { age, EXECUTABLE, type Style } from "../terminal/text.ts";
import { mentionAdoptable } from "./adopt.ts";

/** `current` is set on the worktree that the shell stands in. */
type Row = ListedWorktree & Partial<WorktreeDetails> & { current?: true };

const STATE_STYLES: Record<WorktreeState, Style | undefined> = {
  removed: "dim",
  "setting-up": "green",
  missing: "red",
  running: "green",
  conflict: "red",
  "setup-unfinished": "yellow",
  failed: "red",
  finished: "cyan",
  idle: undefined,
};

const CURRENT_COLUMN: Column<Row> = { title: "", cell: (row) => (row.current ? "*" : "") };

const NAME_COLUMNS: Column<Row>[] = [
  { title: "NAME", cell: (row) => row.name },
  { title: "STATE", cell: (row) => describeState(row, row), style: (row) => STATE_STYLES[row.state] },
  { title: "BRANCH", cell: (row) => row.branch, rank: 7 },
];

const STATUS_COLUMNS: Column<Row>[] = [
  { title: "CHANGED", cell: (row) => String(row.changedFiles ?? "-"), rank: 10 },
  { title: "AHEAD", cell: (row) => String(row.ahead ?? "-"), rank: 9 },
  { title: "BEHIND", cell: (row) => String(row.behind ?? "-"), rank: 8 },
  { title: "SIZE", cell: (row) => (row.sizeBytes === undefined ? "-" : formatBytes(row.sizeBytes)), rank: 5 },
];

const RECORD_COLUMNS: Column<Row>[] = [
  { title: "REPO", cell: (row) => basename(row.repoRoot), rank: 6 },
  { title: "OWNER", cell: (row) => row.ownerKind, rank: 2 },
  { title: "USED", cell: (row) => age(Date.now() - row.lastActiveAt), rank: 4 },
  { title: "ID", cell: (row) => shortId(row.id), rank: 3 },
  { title: "PATH", cell: (row) => row.path, rank: 1 },
];

/** Of worktrees that lie one inside another, the innermost is the current one. */
function markCurrent(rows: Row[], context: Context): void {
  const around = rows.filter((row) => row.status !== "removed" && context.startedIn(row.path));
  const [innermost] = around.sort((a, b) => b.path.length - a.path.length);
  if (innermost) innermost.current = true;
}

function sumOf(rows: Row[], field: "sizeBytes" | "cacheBytes" | "sharedBytes"): number {
  return rows.reduce((total, row) => total + (row[field] ?? 0), 0);
}

function describeCheckouts(rows: Row[]): string {
  const total = `Checkouts: ${rows.length}, holding ${formatBytes(sumOf(rows, "sizeBytes"))}.`;
  if (rows.some((row) => row.mayUseLess))
    return `${total} They may take less: cloned files cannot be recognised here, so each checkout counts its own.`;
  return sumOf(rows, "sharedBytes") > 0
    ? `${total} What they share is counted once, and divided among them.`
    : total;
}

function describeSizes(rows: Row[]): string[] {
  const [live, removed] = [
    rows.filter((row) => row.status === "active"),
    rows.filter((row) => row.status === "removed"),
  ];
  const snapshots = {
    count: removed.length,
    keptBytes: sumOf(removed, "sizeBytes"),
    cacheBytes: sumOf(removed, "cacheBytes"),
  };
  return [
    ...(live.length > 0 ? [describeCheckouts(live)] : []),
    ...(removed.length > 0 ? [describeSnapshots(snapshots)] : []),
  ];
}

export const addList: DefineCommand = (parent, act) =>
  parent
    .command("list")
    .alias("ls")
    .description("show the worktrees, and which of them need you")
    .option("--status", "add changes, ahead and behind, size and merged")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "list", "list --status"))
    .action(
      act(async (context, { status }: { status?: boolean }) => {
        const { output } = context;
        const worktrees = context.worktrees();
        const details = new Map(
          (status ? await worktrees.details(context.call) : []).map((facts) => [facts.id, facts]),
        );
        const listed = await worktrees.list({ includeCreating: true });
        const rows: Row[] = listed.map((row) => ({ ...row, ...details.get(row.id) }));
        markCurrent(rows, context);
        for (const row of rows) if (row.error) output.warn(`${row.name}: ${row.error}`);
        if (output.json) return output.result({ worktrees: rows });
        await mentionAdoptable(context);
        if (rows.length === 0)
          return output.note(`No worktrees yet. In a repository, run: ${EXECUTABLE} create`);
        rows.sort((a, b) => Number(a.status === "removed") - Number(b.status === "removed"));
        const mark = rows.some((row) => row.current) ? [CURRENT_COLUMN] : [];
        output.print(
          await table(rows, [...mark, ...NAME_COLUMNS, ...(status ? STATUS_COLUMNS : []), ...RECORD_COLUMNS]),
        );
        for (const line of status ? describeSizes(rows) : []) output.note(line);
      }),
    );
