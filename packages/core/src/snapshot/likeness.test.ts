import { chmodSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { MiB } from "../protocol/bytes.ts";

onVolumes("a restore of a shared directory", ["plain"], (volume) => {
  test("copies only what differs onto a spare's copy, unless the source has changed", async () => {
    const files = { ".gitignore": "deps/\n", ".worktreeinclude": "/deps/\n" };
    const world = makeWorld({ volume, files });
    const { worktrees, repoRoot, stateDir } = world;
    const many = Array.from({ length: 200 }, (_, n) => [`deps/${n % 10}/${n}`, "old"]);
    write(repoRoot, {
      ...Object.fromEntries(many),
      "deps/large": Buffer.alloc(5 * MiB),
      "deps/link": { link: "0" },
    });
    chmodSync(join(repoRoot, "deps/4"), 0o555);
    const runs = [];
    for (const n of [0, 1, 2, 3]) {
      const { id, path } = await worktrees.create({ repoRoot });
      const at = (name: string) => join(path, "deps", name);
      // Only their bytes tell these files from the source's.
      for (const name of [`${n}/${n}`, "4/4"]) {
        const { mtimeMs } = statSync(at(name));
        writeFileSync(at(name), "new");
        utimesSync(at(name), mtimeMs / 1000, mtimeMs / 1000);
      }
      for (const name of ["5", "6/6", "7/7", "link"]) rmSync(at(name), { recursive: true });
      write(at(""), {
        5: "a file now",
        "6/6/x": "in a directory now",
        [`added-${n}`]: "",
        link: { link: "1" },
      });
      chmodSync(at("8/8"), 0o600);
      chmodSync(at("9"), 0o700);
      runs.push({ id, path, picture: pictureOf(path) });
      await worktrees.remove({ id });
      await worktrees.settle();
    }

    /** Restores a run, and says whether a file that it left alone is the very one that the spare had. */
    async function restoresFromSpare({ id, path, picture }) {
      await worktrees.warm({ repoRoot });
      const pool = join(stateDir, "worktrees/.templates");
      const stampOf = (tree: string) =>
        statSync(join(tree, "deps/0/10"), { bigint: true, throwIfNoEntry: false })?.ctimeNs;
      const spares = readdirSync(pool).map((name) => stampOf(join(pool, name, "tree")));
      expect((await worktrees.restore({ id })).warnings).toEqual([]);
      expect(pictureOf(path)).toEqual(picture);
      expect(statSync(join(path, "deps/4/4")).nlink).toBe(1);
      return spares.includes(stampOf(path));
    }
    expect([await restoresFromSpare(runs[0]), await restoresFromSpare(runs[2])]).toEqual([true, true]);
    write(repoRoot, { "deps/0/20": "upgraded" });
    expect(await restoresFromSpare(runs[1])).toBe(false);
    await expectTidy(world);
  });
});
