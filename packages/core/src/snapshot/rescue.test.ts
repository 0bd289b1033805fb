import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { breakSnapshots, commit, git, makeRepository, urlOf, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";

type MakeNested = (directory: string, path: string) => unknown;

const shallowClone: MakeNested = (directory, path) => {
  const library = makeRepository(join(directory, "library"), { library: "1\n" });
  commit(library, { library: "2\n" });
  git(directory, "clone", "-q", "--depth=1", urlOf(library), path);
};

/** A worktree whose snapshot will fail, with a commit in a nested repository that ours cannot take. */
async function withNested(make: MakeNested) {
  const world = makeWorld();
  const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot });
  make(world.directory, join(path, "lib"));
  const tip = commit(join(path, "lib"), { work: "work\n" });
  breakSnapshots(world.repoRoot);
  return { ...world, id, path, tip, kept: join(world.repoRoot, ".git", "openclaw-kept") };
}

test.each<[string, MakeNested]>([
  ["is shallow", shallowClone],
  ["uses another hash", (_, path) => makeRepository(path, { a: "a\n" }, "--object-format=sha256")],
])("force keeps a copy of a nested repository that %s, and says where", async (_, make) => {
  const { worktrees, repoRoot, id, tip, kept } = await withNested(make);
  const { removed, warnings } = await worktrees.remove({ id, force: true });
  await worktrees.settle();
  const folder = join(kept, readdirSync(kept)[0] ?? "");
  expect([removed, warnings]).toEqual([true, [expect.stringContaining(folder)]]);
  expect(git(folder, "show", `${tip}:work`)).toBe("work");
  for (const repository of [folder, repoRoot]) git(repository, "fsck", "--no-dangling");
});

test("force fails and loses nothing when not even a copy can be kept", async () => {
  const { worktrees, repoRoot, id, path, tip } = await withNested(shallowClone);
  write(repoRoot, { ".git/openclaw-kept": "a file in the way\n" });
  const before = pictureOf(path);
  await expect(worktrees.remove({ id, force: true })).rejects.toMatchObject({
    code: "snapshot-failed",
    message: expect.stringContaining("lib/.git"),
  });
  expect(pictureOf(path)).toEqual(before);
  expect(git(join(path, "lib"), "rev-parse", "HEAD")).toBe(tip);
});
