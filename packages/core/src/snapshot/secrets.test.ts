import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { manyFiles, write } from "../../test/repository.ts";
import { BASE_FILES, type Checkout, checkOut } from "../../test/round-trip.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";

const SECRET = "hunter2";

async function checkOutWithSecrets(): Promise<Checkout> {
  const world = makeWorld({ files: { ...BASE_FILES, ".worktreeinclude": "given.log\n" } });
  const personal = join(world.directory, "ignore");
  write(world.directory, {
    ignore: "personal\n",
    "repo/given.log": SECRET,
    "repo/.git/info/exclude": "local\n",
  });
  const w = await checkOut(world);
  w.git("config", "core.excludesFile", personal);
  // With this, git takes A.TXT for the tracked a.txt and does not list it.
  w.git("config", "core.ignoreCase", "true");
  w.git("rm", "-q", "--cached", "b.txt");
  w.remove("run.sh");
  const names = [
    ".env",
    "build/o",
    "new/x.log",
    "personal",
    "local",
    "b.txt",
    "run.sh/x.log",
    "left/deep/key",
  ];
  // On a volume that ignores case, this name is taken.
  if (!existsSync(w.at("LINK"))) names.push("LINK");
  write(w.path, {
    ...Object.fromEntries(names.map((name) => [name, `${SECRET} ${name}`])),
    ".gitignore": ".env\nbuild/\nx.log\nb.txt\nLINK\n",
    "left/.gitignore": "key\n",
    "left/x.log": { link: SECRET },
    "new/visible": "in the open",
  });
  return w;
}

function allObjects(w: Checkout): string {
  return w.source.git("cat-file", "--batch-all-objects", "--batch");
}

test.for([0, 220])("no ignored content enters the object database, beside %i new files", async (count) => {
  const w = await checkOutWithSecrets();
  const { id, world } = w;
  write(w.path, manyFiles(count));
  const files = pictureOf(w.path);
  await world.worktrees.planRemoval({ id });
  expect((await world.worktrees.diff({ id })).patch).not.toContain(SECRET);
  await world.worktrees.removeIfLossless({ id });
  expect(allObjects(w)).not.toContain("in the open");

  for (const index of [true, false]) {
    expect(await world.worktrees.remove({ id })).toMatchObject({ removed: true });
    await world.worktrees.restore({ id, index });
  }
  expect(pictureOf(w.path)).toEqual(files);
  expect(allObjects(w)).toContain("in the open");
  expect(allObjects(w)).not.toContain(SECRET);
});

test("nor after a failed snapshot, which leaves everything in place", async () => {
  const w = await checkOutWithSecrets();
  const { id, world } = w;
  const files = pictureOf(w.path);
  w.git("update-ref", "refs/openclaw/snapshots", "HEAD");
  const failure = { snapshotError: expect.stringContaining("refs/openclaw/snapshots") };
  expect(await world.worktrees.remove({ id })).toMatchObject({ removed: false, ...failure });
  expect(pictureOf(w.path)).toEqual(files);

  expect(await world.worktrees.remove({ id, force: true })).toMatchObject({ removed: true, ...failure });
  expect(existsSync(w.path)).toBe(false);
  expect(allObjects(w)).toContain("in the open");
  expect(allObjects(w)).not.toContain(SECRET);
});

test("a private file stays out of git when the index only intends to add it", async () => {
  needsPosix("modes");
  const w = await checkOut(makeWorld());
  write(w.path, { "token.json": { content: "hunter2\n", mode: 0o600 } });
  w.git("add", "-N", "token.json");
  await w.world.worktrees.remove(w);
  expect(w.source.git("cat-file", "--batch-all-objects", "--batch")).not.toContain("hunter2");
  await w.world.worktrees.restore({ id: w.id, index: true });
  expect([w.read("token.json"), w.git("status", "-s").trim()]).toEqual(["hunter2\n", "A token.json"]);
});
