import { existsSync, linkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { workDirsOf } from "../../test/leftovers.ts";
import { pictureOf } from "../../test/picture.ts";
import { git, manyFiles, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

// The real loader, on a machine where the binary does not load.
const { dlopen } = process;
vi.spyOn(process, "dlopen").mockImplementation((module, file, ...rest) => {
  if (file.endsWith("native_clone.node")) throw new Error("not built");
  dlopen(module, file, ...rest);
});

onVolumes("without the addon", ["plain", "btrfs"], (volume) => {
  test("everything works through git, and the diagnosis says why", async () => {
    const world = makeWorld({ volume, files: manyFiles() });
    const { worktrees, repoRoot } = world;
    expect(await worktrees.diagnose()).toMatchObject({
      addon: { available: false, reason: expect.stringContaining("not built") },
      roots: [{ acceleration: "prepared" }],
    });
    await worktrees.warm({ repoRoot });
    const { id, path, method } = await worktrees.create({ repoRoot });
    expect([method, git(path, "status", "--porcelain")]).toEqual(["prepared", ""]);
    write(path, { "d1/f1.txt": "edited\n" });
    const picture = pictureOf(path);
    const usage = await worktrees.usage();
    expect(usage.totalBytes).toBeGreaterThan(220 * 7);
    linkSync(join(path, "d1/f1.txt"), join(path, "linked"));
    expect(await worktrees.usage()).toEqual({ ...usage, mayUseLess: true });
    rmSync(join(path, "linked"));
    await worktrees.remove({ id });
    await worktrees.settle();
    expect([existsSync(path), workDirsOf(world, "remove")]).toEqual([false, []]);

    write(join(workDirsOf(world, "spare")[0] ?? "", "tree"), { "d2/f2.txt": "FILE 2\n" });
    expect((await worktrees.restore({ id })).method).toBe("git");
    expect(pictureOf(path)).toEqual(picture);
  });
});
