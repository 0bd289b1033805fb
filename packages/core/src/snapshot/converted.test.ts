import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, write } from "../../test/repository.ts";
import { trimSnapshots } from "../../test/round-trip.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { MiB } from "../protocol/bytes.ts";

const CONVERTED = { ".gitattributes": "* text\n" };
const LINE = "a line\r\n";
const textOf = (bytes: number): string => LINE.repeat(bytes / LINE.length);
const withLf = (text: string): string => text.replaceAll("\r", "");

onVolumes("files that git converts", ["plain", "btrfs"], (volume) => {
  test("a large one is set aside, and is in the snapshot commit too", async () => {
    const large = textOf(2 * MiB);
    const world = makeWorld({ volume, files: { ...CONVERTED, edited: "old\n", unchanged: withLf(large) } });
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot });
    const files = { edited: large, unchanged: large, untracked: large, small: LINE, plain: withLf(large) };
    write(path, files);
    const { setAside, snapshotRef } = await worktrees.remove({ id });
    expect(setAside).toEqual(["edited", "unchanged", "untracked"]);
    for (const name of setAside)
      expect(git(repoRoot, "cat-file", "-s", `${snapshotRef}:${name}`)).toBe(`${withLf(large).length}`);

    await trimSnapshots(world);
    await worktrees.restore({ id });
    for (const [name, text] of Object.entries(files))
      expect(readFileSync(join(path, name), "utf8") === text, name).toBe(true);
    expect(git(path, "status", "--porcelain")).toBe(" M edited\n?? plain\n?? small\n?? untracked");
  });
});

test("the registry takes 16 MiB of converted files, and the rest are set aside", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: CONVERTED });
  const { id, path } = await worktrees.create({ repoRoot });
  const [names, text] = [Array.from({ length: 19 }, (_, n) => `f${n}`), textOf(MiB)];
  write(path, Object.fromEntries(names.map((name) => [name, text])));
  expect((await worktrees.remove({ id })).setAside).toHaveLength(3);
  await worktrees.restore({ id });
  expect(names.filter((name) => readFileSync(join(path, name), "utf8") !== text)).toEqual([]);
});
