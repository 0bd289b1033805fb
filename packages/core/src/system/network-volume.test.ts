import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { suiteIf } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";

/** Mounts memory under the name that a network filesystem would have. Nothing is connected to. */
function mountAs(source: string, point: string): string {
  mkdirSync(point);
  execFileSync("mount", ["--internal-only", "-t", "tmpfs", source, point]);
  onTestFinished(() => void execFileSync("umount", ["--lazy", point]));
  return point;
}

const canMount = process.platform === "linux" && process.getuid?.() === 0;

suiteIf(canMount, "mounting needs root on Linux", "a state directory on a network filesystem", () => {
  test.each(["files.invalid:/home", "//files.invalid/home"])(
    "%s is refused, and gets no database",
    async (source) => {
      const { directory, open } = makeWorld();
      const home = mountAs(source, join(directory, "my hôme"));
      symlinkSync(home, join(directory, "link"));
      for (const stateDir of [join(home, "state"), join(directory, "link", "state")]) {
        expect(() => open({ stateDir })).toThrow(`network filesystem (${source})`);
      }
      expect(readdirSync(join(home, "state", "state"))).toEqual([]);
    },
  );

  test("works once the registry is a link to a local disk", async () => {
    const { directory, open, worktrees, repoRoot, stateDir } = makeWorld();
    const { id } = await worktrees.create({ repoRoot });
    await worktrees.close();
    const home = mountAs("files.invalid:/home", join(directory, "home"));
    mkdirSync(join(home, "state"));
    symlinkSync(join(stateDir, "state/worktrees.sqlite"), join(home, "state/worktrees.sqlite"));
    expect(await open({ stateDir: home }).list()).toMatchObject([{ id }]);
  });
});
