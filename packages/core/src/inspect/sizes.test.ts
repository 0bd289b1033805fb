import { randomBytes } from "node:crypto";
import { constants, copyFileSync, linkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { GiB, MiB } from "../protocol/index.ts";

const HOUR_MS = 3_600_000;
const inMiB = (bytes: number): number => Math.round(bytes / MiB);

onVolumes("data that checkouts share", ["plain", "btrfs", "xfs"], (volume, name) => {
  test("counts once in the sizes and the total, and is freed only with the last of them", async () => {
    const { worktrees, repoRoot, clock } = makeWorld({ volume });
    const paths: string[] = [];
    for (const id of ["a", "b", "c"]) {
      paths.push((await worktrees.create({ repoRoot, name: id, owner: { kind: "session", id } })).path);
      clock.now += HOUR_MS;
    }
    const [first, ...others] = paths;
    write(first, { shared: randomBytes(6 * MiB) });
    write(others[1], { own: randomBytes(MiB) });
    for (const path of others) {
      const names = [join(first, "shared"), join(path, "shared")] as const;
      if (name === "plain") linkSync(...names);
      else copyFileSync(...names, constants.COPYFILE_FICLONE_FORCE);
    }

    const [details, usage] = [await worktrees.details(), await worktrees.usage()];
    expect(details.map(({ sizeBytes }) => inMiB(sizeBytes)).sort()).toEqual([2, 2, 3]);
    expect(details.map(({ sharedBytes }) => inMiB(sharedBytes))).toEqual([6, 6, 6]);
    expect(details.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0)).toBe(usage.totalBytes);
    expect(usage.sizes).toHaveLength(3);
    if (name !== "plain") expect(usage.mayUseLess).toBe(false);

    clock.now += 2 * HOUR_MS;
    const preview = (limit: number) =>
      worktrees.gc({ dryRun: true, limits: { maxTotalSizeGb: (limit * MiB) / GiB } });
    expect((await preview(8)).removed).toEqual([]);
    expect((await preview(5)).actions[0]).toMatchObject({ name: "a", freedBytes: 0 });
  });
});
