import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeClone } from "../../test/remote.ts";
import { commit, git, TEST_ENV, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { lfsObjectPath } from "../git/lfs.ts";

const hasLfs = spawnSync("git", ["lfs", "version"], { env: TEST_ENV }).status === 0;
const TITLE = `unpushed LFS objects come back${hasLfs ? "" : " (NOT RUN: git-lfs is not installed)"}`;

onVolumes("a snapshot in a repository with Git LFS", ["plain", "btrfs"], (volume) => {
  test.skipIf(!hasLfs)(TITLE, async () => {
    const world = makeWorld();
    const worktrees = world.open({ stateDir: makeWorld({ volume }).stateDir });
    const { clone } = makeClone(world);
    git(clone, "config", "filter.lfs.process", "git-lfs filter-process");
    commit(clone, { ".gitattributes": "*.bin filter=lfs -text\n", "model.bin": "pushed" });
    git(clone, "update-ref", "refs/remotes/origin/trunk", "HEAD");
    const { id, path } = await worktrees.create({ repoRoot: clone, baseRef: "trunk" });
    for (const version of ["first", "second"]) commit(path, { "model.bin": version });
    write(path, { "model.bin": "staged" });
    git(path, "add", "model.bin");
    write(path, { "model.bin": "edited" });
    await worktrees.remove({ id });

    const objectOf = (content: string): string =>
      lfsObjectPath(join(clone, ".git"), createHash("sha256").update(content).digest("hex"));
    const unpushed = ["first", "second", "staged", "edited"];
    for (const content of unpushed) rmSync(objectOf(content));
    await worktrees.restore({ id, index: true });
    expect(unpushed.map((content) => readFileSync(objectOf(content), "utf8"))).toEqual(unpushed);
    expect(readFileSync(join(path, "model.bin"), "utf8")).toBe("edited");

    await worktrees.remove({ id });
    rmSync(join(clone, ".git/lfs"), { recursive: true });
    git(clone, "config", "filter.lfs.process", "git-lfs filter-process --skip");
    await worktrees.restore({ id });
    expect(["pushed", "first"].map((content) => existsSync(objectOf(content)))).toEqual([false, true]);
  });
});
