import { basename } from "node:path";
import type { Worktree, WorktreeDetails } from "@openclaw/worktrees-core";
import { formatBytes } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { describeSnapshots } from "../terminal/outcomes.ts";
import { type Column, table } from "../terminal/table.ts";
import { age, EXECUTABLE, type Style, shortId } from "../terminal/text.ts";

type Row = Worktree & Partial<WorktreeDetails>;

const STATE_STYLES = {
  running: "green",
  merged: "cyan",
  locked: "yellow",
  missing: "red",
  removed: "dim",
  active: undefined,
} satisfies Record<string, Style | undefined>;

function stateOf(row: Row): keyof typeof STATE_STYLES {
  if (row.status !== "active") return row.status;
  if (row.running) return "running";
  if (row.lock) return "locked";
  return row.merged ? "merged" : "active";
}

const NAME_COLUMNS: Column<Row>[] = [
  { title: "NAME", cell: (row) => row.name },
  { title: "STATE", cell: stateOf, style: (row) => STATE_STYLES[stateOf(row)] },
];

const STATUS_COLUMNS: Column<Row>[] = [
  { title: "CHANGED", cell: (row) => String(row.changedFiles ?? "-"), rank: 9 },
  { title: "AHEAD", cell: (row) => String(row.ahead ?? "-"), rank: 8 },
  { title: "BEHIND", cell: (row) => String(row.behind ?? "-"), rank: 7 },
  { title: "SIZE", cell: (row) => (row.sizeBytes === undefined ? "-" : formatBytes(row.sizeBytes)), rank: 5 },
];

const RECORD_COLUMNS: Column<Row>[] = [
  { title: "REPO", cell: (row) => basename(row.repoRoot), rank: 6 },
  { title: "OWNER", cell: (row) => row.ownerKind, rank: 2 },
  { title: "USED", cell: (row) => age(Date.now() - row.lastActiveAt), rank: 4 },
  { title: "ID", cell: (row) => shortId(row.id), rank: 3 },
  { title: "PATH", cell: (row) => row.path, rank: 1 },
];

export const addList: DefineCommand = (parent, act) =>
  parent
    .command("list")
    .alias("ls")
    .description("show the live and the restorable worktrees")
    .option("--status", "add changes, ahead and behind, size, running and merged")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "list", "list --status"))
    .action(
      act(async (context, { status }: { status?: boolean }) => {
        const { output } = context;
        const worktrees = context.worktrees();
        const details = new Map(
          (status ? await worktrees.details(context.call) : []).map((facts) => [facts.id, facts]),
        );
        const rows: Row[] = (await worktrees.list()).map((row) => ({ ...row, ...details.get(row.id) }));
        for (const row of rows) if (row.error) output.warn(`${row.name}: ${row.error}`);
        if (output.json) return output.result({ worktrees: rows });
        if (rows.length === 0)
          return output.note(`No worktrees yet. In a repository, run: ${EXECUTABLE} create`);
        rows.sort((a, b) => Number(a.status === "removed") - Number(b.status === "removed"));
        output.print(
          await table(rows, [...NAME_COLUMNS, ...(status ? STATUS_COLUMNS : []), ...RECORD_COLUMNS]),
        );
        const removed = rows.filter((row) => row.status === "removed");
        const sum = (field: "sizeBytes" | "cacheBytes"): number =>
          removed.reduce((total, row) => total + (row[field] ?? 0), 0);
        if (status && removed.length > 0)
          output.note(
            describeSnapshots({
              count: removed.length,
              keptBytes: sum("sizeBytes"),
              cacheBytes: sum("cacheBytes"),
            }),
          );
      }),
    );
