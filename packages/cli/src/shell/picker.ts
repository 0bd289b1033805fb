import { basename } from "node:path";
import { autocomplete, isCancel } from "@clack/prompts";
import { WorktreeError } from "@openclaw/worktrees-core";
import { describeState } from "@openclaw/worktrees-core/protocol";
import type { Context } from "../context.ts";
import { type Column, table } from "../terminal/table.ts";
import { EXECUTABLE } from "../terminal/text.ts";
import { findMainCheckout } from "./main-checkout.ts";

/** What the picker draws to the left of each line. */
const MARGIN = 6;

interface Place {
  name: string;
  state: string;
  branch?: string;
  repoRoot: string;
  path: string;
}

const COLUMNS: Column<Place>[] = [
  { title: "NAME", cell: ({ name }) => name },
  { title: "STATE", cell: ({ state }) => state, rank: 3 },
  { title: "BRANCH", cell: ({ branch }) => branch ?? "", rank: 1 },
];
const REPO_COLUMN: Column<Place> = { title: "REPO", cell: ({ repoRoot }) => basename(repoRoot), rank: 2 };

/** The worktrees of the repository that the user is in, and then its main checkout. If it has none, all there are. */
async function listPlaces(context: Context): Promise<Place[]> {
  const main = await findMainCheckout(context);
  const all = (await context.worktrees().list())
    .filter(({ status }) => status === "active")
    .map((worktree) => ({ ...worktree, state: describeState(worktree) }));
  const own = all.filter(({ repoRoot }) => repoRoot === main?.path);
  if (!main || own.length === 0) return all;
  return [...own, { ...main, name: basename(main.path), state: "main checkout", repoRoot: main.path }];
}

/** Lets the user choose a checkout. Returns its path, or nothing if they cancel. */
export async function pickCheckout(context: Context): Promise<string | undefined> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    const hint = `Name the worktree. To see them, run: ${EXECUTABLE} list`;
    throw new WorktreeError("invalid-argument", "There is no terminal to choose a worktree in.", hint);
  }
  const places = await listPlaces(context);
  if (places.length === 0) {
    const hint = `In a repository, run: ${EXECUTABLE} create`;
    throw new WorktreeError("not-found", "There is no worktree to switch to.", hint);
  }
  const isMixed = new Set(places.map(({ repoRoot }) => repoRoot)).size > 1;
  const columns = isMixed ? [...COLUMNS, REPO_COLUMN] : COLUMNS;
  const [, ...labels] = await table(places, columns, process.stderr.columns - MARGIN);
  const chosen = await autocomplete({
    message: "Switch to",
    options: places.map(({ path }, at) => ({ value: path, label: labels[at] })),
    // The library's own filter also searches the path, most of which every worktree shares.
    filter: (typed, { label = "" }) => label.toLowerCase().includes(typed.toLowerCase()),
    validate: (path) => (path ? undefined : "Change the search, or press Esc."),
    output: process.stderr,
    signal: context.signal,
  });
  return isCancel(chosen) ? undefined : chosen;
}
