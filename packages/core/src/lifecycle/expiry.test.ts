import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doWork, expectTidy, WORK_FILES } from "../../test/audit.ts";
import { leftovers, workDirsOf } from "../../test/leftovers.ts";
import { git } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

onVolumes("the end of a snapshot", ["plain", "btrfs"], (volume) => {
  async function removed() {
    const world = makeWorld({ volume, files: WORK_FILES, background: "deferred" });
    const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot, name: "task" });
    doWork(path);
    await world.worktrees.remove({ id });
    return { ...world, world, id, path };
  }

  test("purge leaves nothing by the time that it returns, and frees the name", async () => {
    const { world, worktrees, repoRoot, id, path } = await removed();
    expect(await worktrees.purge({ id })).toMatchObject({ id, name: "task", warnings: [] });
    expect(await leftovers(world)).toEqual([]);
    expect((await worktrees.create({ repoRoot, name: "task" })).id).not.toBe(id);
    expect(existsSync(join(path, "notes.log"))).toBe(false);
    await expect(worktrees.purge({ id: "task" })).rejects.toMatchObject({ code: "not-removed" });
  });

  test("purge works when the source is gone", async () => {
    const { world, worktrees, repoRoot, id } = await removed();
    rmSync(repoRoot, { recursive: true });
    expect((await worktrees.purge({ id })).warnings).toEqual([expect.stringContaining("is not there")]);
    expect([await worktrees.list(), workDirsOf(world, "aside")]).toEqual([[], []]);
  });

  test("the ref of a restored snapshot goes after its 30 days too, and the worktree stays", async () => {
    const { world, worktrees, repoRoot, clock, id, path } = await removed();
    clock.now += 20 * DAY;
    await worktrees.restore({ id });
    clock.now += 10 * DAY;
    expect((await worktrees.gc()).snapshotsPruned).toBe(0);
    clock.now++;
    expect([await worktrees.isExpiryDue(), (await worktrees.gc()).snapshotsPruned]).toEqual([true, 1]);
    expect([git(repoRoot, "for-each-ref", "refs/openclaw"), existsSync(path)]).toEqual(["", true]);
    expect(await worktrees.get({ id })).not.toHaveProperty("snapshotRef");
    await expectTidy(world);
  });

  test("a second removal gets 30 days of its own", async () => {
    const { worktrees, clock, id } = await removed();
    await worktrees.restore({ id });
    clock.now += 20 * DAY;
    await worktrees.remove({ id });
    clock.now += 20 * DAY;
    expect((await worktrees.gc()).snapshotsPruned).toBe(0);
    expect(await worktrees.restore({ id })).toMatchObject({ status: "active" });
  });
});
