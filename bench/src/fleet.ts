import { join } from "node:path";
import { openWorktrees, type Worktrees } from "@openclaw/worktrees-core";
import { openSqlite } from "../../packages/core/src/registry/sqlite.ts";
import { library } from "./interfaces.ts";
import { inTurn, type Report, timed } from "./measure.ts";
import { cli, ENV, git, quiesce, run } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

const SAMPLES = 9;

/** The facts of `list --status`, by plain git: changes, ahead and behind, unpushed, lock, size and merged. */
const STATUS_LOOP = `for w in "$@"; do
  git -C "$w" status --porcelain | wc -l
  git -C "$w" rev-list --left-right --count HEAD...${BASE}
  git -C "$w" rev-list --count HEAD --not --remotes
  cat "$(git -C "$w" rev-parse --absolute-git-dir)/locked" 2>/dev/null
  du -s --apparent-size "$w"
  git -C "$w" cherry ${BASE} HEAD
  git -C "$w" cherry ${BASE} "$(git -C "$w" commit-tree -m squashed -p "$(git -C "$w" merge-base ${BASE} HEAD)" HEAD^{tree})"
done`;

export async function compare(
  report: Report,
  row: string,
  ours: () => Promise<unknown>,
  baseline: string,
  theirs?: () => Promise<unknown>,
): Promise<void> {
  await quiesce();
  await inTurn(SAMPLES, async () => {
    if (theirs) report.baseline(baseline, (await timed(theirs))[0]);
    report.add(row, baseline, (await timed(ours))[0]);
  });
}

/** Making ten thousand real ones would take longer than the rest of the run, and an idle cleanup reads only rows. */
function multiplyRecords({ stateDir }: Worktrees, state: "live" | "removed", count: number): void {
  const database = openSqlite(join(stateDir, "state", "worktrees.sqlite"));
  database.exec(`CREATE TEMP TABLE model AS SELECT * FROM mwt_worktrees WHERE state = '${state}' LIMIT 1`);
  const copy =
    "UPDATE model SET id = lower(hex(randomblob(16))), name = lower(hex(randomblob(8))); INSERT INTO mwt_worktrees SELECT * FROM model;";
  database.exec(`BEGIN; ${copy.repeat(count)} COMMIT`);
  database.close();
}

/** `list` and an idle `gc`, with many worktrees of a small tree. */
export async function benchRecords(report: Report, tree: Tree, directory: string): Promise<void> {
  const worktrees = openWorktrees({ stateDir: join(directory, "records"), env: ENV });
  await worktrees.updateSettings({ "worktrees.cleanup.maxCount": 0 });
  await inTurn(100, (n) =>
    worktrees.create({ repoRoot: tree.path, baseRef: BASE, owner: { kind: "session", id: `s${n}` } }),
  );
  await worktrees.settle();
  await compare(
    report,
    "CLI: list, 100 worktrees",
    () => cli(worktrees.stateDir, "list"),
    "node -e 0",
    () => run(process.execPath, ["-e", "0"]),
  );

  await worktrees.remove(await library(worktrees).create(tree.path));
  await worktrees.settle();
  multiplyRecords(worktrees, "removed", 999);
  const add = `git worktree add, ${tree.fileCount} files`;
  let added = 0;
  const gitAdd = (): Promise<string> =>
    git(tree.path, "worktree", "add", "--detach", join(directory, `added-${added++}`));
  await compare(report, "gc, nothing due, 100 live and 1,000 removed", () => worktrees.gc(), add, gitAdd);
  multiplyRecords(worktrees, "live", 900);
  multiplyRecords(worktrees, "removed", 9000);
  await compare(report, "gc, ten times the records", () => worktrees.gc(), add);
  await worktrees.close();
}

/** A whole `run`: create, the command, and the lossless removal. */
export async function benchRun(report: Report, tree: Tree, directory: string): Promise<void> {
  const worktrees = openWorktrees({ stateDir: join(directory, "daily"), env: ENV });
  const { stateDir } = worktrees;
  await worktrees.warm({ repoRoot: tree.path, baseRef: BASE });
  const runTrue = (): Promise<string> => cli(stateDir, "run", tree.path, "--base-ref", BASE, "--", "true");
  const byHand = (): Promise<string> =>
    run("sh", [
      "-c",
      'git -C "$0" worktree add -q --detach "$1" && git -C "$0" worktree remove "$1"',
      tree.path,
      join(directory, "by-hand"),
    ]);
  await inTurn(SAMPLES, async () => {
    report.baseline("git worktree add and remove", (await timed(byHand))[0]);
    await quiesce();
    const [wait] = await timed(runTrue);
    report.add(
      `CLI: run -- true, ${tree.fileCount} files`,
      "git worktree add and remove",
      wait,
      wait + (await timed(worktrees.settle))[0],
    );
  });
  await worktrees.close();
}

/** `list --status` over worktrees that each have a commit and an edit, on a base that has moved on. */
export async function benchStatus(report: Report, tree: Tree, directory: string): Promise<void> {
  const fleet = openWorktrees({ stateDir: join(directory, "status"), env: ENV });
  const paths = await inTurn(20, async (n) => {
    const { path } = await library(fleet).create(tree.path);
    await run("sh", [
      "-c",
      `cd "$0" && echo ${n} > task-${n}.txt && git add -A && git commit -q -m "task ${n}"`,
      path,
    ]);
    await tree.edit(path, 1);
    return path;
  });
  await tree.moveBase();
  await fleet.settle();
  const row = `CLI: list --status, 20 worktrees of ${tree.fileCount} files`;
  await compare(
    report,
    row,
    () => cli(fleet.stateDir, "list", "--status"),
    "shell loop",
    () => run("sh", ["-c", STATUS_LOOP, "sh", ...paths]),
  );
  const details = await fleet.details();
  if (details.some(({ changedFiles, ahead, behind }) => changedFiles !== 1 || ahead !== 1 || behind !== 1))
    throw new Error("wrong status");
  await fleet.close();
}
