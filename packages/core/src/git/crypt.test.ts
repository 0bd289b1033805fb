import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, manyFiles, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const EDITS = { "a.secret": "PLAINTEXT edited", "new.secret": "PLAINTEXT new", "b.team": "PLAINTEXT too" };

async function withEdits(volume?: string) {
  const world = makeWorld({ volume });
  const { worktrees, repoRoot } = world;
  git(repoRoot, "crypt", "init");
  git(repoRoot, "crypt", "init", "--key-name", "team");
  const attributes = "*.secret filter=git-crypt diff=git-crypt\n*.team filter=git-crypt-team\n";
  commit(repoRoot, {
    ...manyFiles(),
    ".gitattributes": attributes,
    "a.secret": "PLAINTEXT",
    "b.team": "PLAINTEXT",
  });
  expect((await worktrees.warm({ repoRoot })).ready).toBe(false);
  const { id, path } = await worktrees.create({ repoRoot });
  expect([read(path, "a.secret"), read(path, "b.team")]).toEqual(["PLAINTEXT", "PLAINTEXT"]);
  expect(git(path, "status", "--porcelain")).toBe("");
  write(path, EDITS);
  async function expectRoundTrip() {
    expect((await worktrees.remove({ id })).removed).toBe(true);
    expect(git(repoRoot, "cat-file", "--batch-all-objects", "--batch")).not.toContain("PLAINTEXT");
    await worktrees.restore({ id });
    expect(Object.keys(EDITS).map((name) => read(path, name))).toEqual(Object.values(EDITS));
  }
  return { ...world, path, expectRoundTrip };
}

onVolumes("git-crypt", ["plain", "btrfs"], (volume) => {
  test("an unlocked repository gives an unlocked worktree, also after a restore", async () => {
    const { path, repoRoot, expectRoundTrip } = await withEdits(volume);
    await expectRoundTrip();
    commit(path, {});
    expect(git(path, "cat-file", "blob", "HEAD:new.secret")).toContain("GITCRYPT");
    git(path, "crypt", "lock", "--all");
    expect(read(repoRoot, ".git/git-crypt/keys/default")).toContain("GITCRYPTKEY");
  });
});

test.each([
  ["the source has been locked", ({ repoRoot }) => git(repoRoot, "crypt", "lock", "--all")],
  ["the checkout has lost its .gitattributes", ({ path }) => rmSync(join(path, ".gitattributes"))],
])("no plaintext reaches the repository when %s", async (_, change) => {
  const scene = await withEdits();
  change(scene);
  await scene.expectRoundTrip();
});
