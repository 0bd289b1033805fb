import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { commit, git, write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { makeWorld } from "../../test/world.ts";
import { openSqlite } from "../registry/sqlite.ts";

function readTables(database) {
  const names = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
  return Object.fromEntries(names.map((name) => [name, database.prepare(`SELECT * FROM ${name}`).all()]));
}

test.each(["is in its place", "has moved"])(
  "no question changes the registry when the repository %s",
  async (where) => {
    const world = makeWorld({ files: { ".gitignore": "node_modules/\n" }, background: "deferred" });
    const { worktrees, clock, stateDir, directory } = world;
    let { repoRoot } = world;
    // Files are dated by the real clock, so the worktrees are made in the past.
    clock.now -= 40 * DAY;
    const add = (name) => worktrees.create({ repoRoot, name, owner: { kind: "session", id: name } });
    await worktrees.remove(await add("expired"));
    clock.now += 30 * DAY;
    const [edited, merged, removed] = [await add("edited"), await add("merged"), await add("removed")];
    for (const { path } of [edited, removed]) write(path, { notes: "work\n", "node_modules/a": "a\n" });
    commit(merged.path, { merged: "m\n" });
    git(repoRoot, "merge", "-q", "--no-ff", "-m", "merge", merged.branch);
    await worktrees.remove(removed);
    await worktrees.updateSettings({ "worktrees.cleanup.maxTotalSizeGb": 1e-9 });
    clock.now += 18 * DAY;
    if (where === "has moved") {
      repoRoot = join(directory, "moved");
      renameSync(world.repoRoot, repoRoot);
      git(repoRoot, "worktree", "repair");
    }

    const database = openSqlite(join(stateDir, "state", "worktrees.sqlite"), { readonly: true });
    onTestFinished(() => void database.close());
    const before = readTables(database);
    const questions = [
      () => worktrees.list(),
      () => worktrees.get(edited),
      () => worktrees.details(),
      () => worktrees.diff(edited),
      () => worktrees.diff(removed),
      () => worktrees.branches({ repoRoot, includeRepositoryStatus: true }),
      () => worktrees.locate({ path: edited.path }),
      () => worktrees.usage(),
      () => worktrees.diagnose(),
      () => worktrees.settings(),
      () => worktrees.isExpiryDue(),
      async () => expect((await worktrees.planRemoval(edited)).saved).toEqual(["notes"]),
      async () => expect(await worktrees.removeMerged({ dryRun: true })).toHaveLength(1),
      async () =>
        expect(await worktrees.gc({ dryRun: true })).toMatchObject({
          snapshotsPruned: 1,
          removed: { length: 2 },
          issues: [],
        }),
    ];
    for (const ask of questions) {
      await ask();
      expect(readTables(database), String(ask)).toEqual(before);
    }
  },
);
