import { appendFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openWorktrees } from "@openclaw/worktrees-core";
import { compare } from "./fleet.ts";
import type { Report } from "./measure.ts";
import { ENV, git } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

const CHANGED_FILES = 1500;
const LOCKFILE_LINES = 60_000;

/** What the review view asks for: the list of a large diff, and then one file of it. */
export async function benchReview(report: Report, tree: Tree, directory: string): Promise<void> {
  const worktrees = openWorktrees({ stateDir: join(directory, "review"), env: ENV });
  const { id, path } = await worktrees.create({ repoRoot: tree.path, baseRef: BASE });
  const names = (await git(path, "ls-files")).split("\n").slice(0, CHANGED_FILES - 1);
  for (const name of names) await appendFile(join(path, name), "/* edited */\n");
  await writeFile(
    join(path, "a.lock"),
    Array.from({ length: LOCKFILE_LINES }, (_, n) => `package-${n}\n`).join(""),
  );
  await git(path, "add", "--intent-to-add", "a.lock");
  await worktrees.settle();

  const last = names.at(-1) ?? "";
  async function list(): Promise<void> {
    const { files } = await worktrees.diff({ id, patch: false });
    if (files.length !== names.length + 1) throw new Error("wrong list");
  }
  async function readOne(): Promise<void> {
    const { patch } = await worktrees.diff({ id, paths: [last] });
    if (!patch.endsWith("+/* edited */\n")) throw new Error("wrong patch");
  }
  for (const state of ["uncommitted", "committed"]) {
    if (state === "committed") await git(path, "commit", "-q", "-a", "-m", "work");
    await compare(
      report,
      `diff: list ${names.length + 1} ${state} files`,
      list,
      `git diff --numstat, ${state}`,
      () => git(path, "diff", "--numstat", BASE),
    );
    await compare(report, `diff: one of the ${state} files`, readOne, `git diff -- file, ${state}`, () =>
      git(path, "diff", BASE, "--", last),
    );
  }
  await worktrees.close();
}
