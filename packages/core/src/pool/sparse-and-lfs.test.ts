import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { canMoveUntouched } from "@openclaw/worktrees-native-clone";
import { expect, test } from "vitest";
import { leftovers } from "../../test/leftovers.ts";
import { createLikeGit } from "../../test/like-git.ts";
import { pictureOf } from "../../test/picture.ts";
import { commit, git, manyFiles, TEST_ENV, write } from "../../test/repository.ts";
import { suiteIf } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const hasLfs = spawnSync("git", ["lfs", "version"], { env: TEST_ENV }).status === 0;
const PROFILES = ".openclaw/worktree-profiles";
const FILES = {
  ...manyFiles(),
  top: "top\n",
  "apps/readme": "apps\n",
  "apps/web [x]/page": "page\n",
  "apps/other/page": "other\n",
  [`${PROFILES}/web`]: "\uFEFF# The site\r\n\r\n./apps/web [x]/\r\nd1\r\n",
  [`${PROFILES}/tools`]: "/d2\nd1\n",
};
const CONE = ["apps/web [x]", "d1", "d2"];
const sparsify = (path: string) => git(path, "sparse-checkout", "set", "--cone", "--skip-checks", ...CONE);

onVolumes("prepared checkouts", ["plain", "btrfs", "xfs"], (volume, name) => {
  test("source profiles equal git's cone, and leave the other worktrees whole and quick", async () => {
    const world = makeWorld({ volume, files: FILES, background: "deferred" });
    const { worktrees, repoRoot } = world;
    const create = () => createLikeGit(world, { sourceProfiles: ["web", "tools"] }, sparsify);
    await worktrees.warm({ repoRoot });
    write(repoRoot, { [`${PROFILES}/tools`]: "d3\n" });
    const first = await create();
    expect(first.warnings).toEqual([]);
    git(first.path, "sparse-checkout", "reapply");
    expect(existsSync(join(first.path, "d3"))).toBe(false);
    git(repoRoot, "checkout", ".");

    await worktrees.settle();
    commit(repoRoot, { "d1/new": "in\n", "d3/new": "out\n" });
    const second = await create();
    expect([second.method, (await createLikeGit(world)).method]).toEqual(["prepared", "prepared"]);

    write(second.path, { "d1/new": "edited\n" });
    const before = pictureOf(second.path);
    await worktrees.remove({ id: second.id });
    const { method } = await create();
    if (canMoveUntouched()) expect(method).toBe(name === "btrfs" ? "clone" : "recycled");
    await worktrees.restore({ id: second.id });
    expect(pictureOf(second.path)).toEqual(before);
    expect(git(second.path, "sparse-checkout", "list")).toBe(git(first.path, "sparse-checkout", "list"));
    expect(git(second.path, "status", "--porcelain")).toBe(" M d1/new");
  });

  test("a sparse source gets spares, with the settings that only it has", async () => {
    const world = makeWorld({ volume, files: FILES, background: "deferred" });
    const { worktrees, repoRoot } = world;
    sparsify(repoRoot);
    git(repoRoot, "config", "--worktree", "core.autocrlf", "true");
    await worktrees.warm({ repoRoot });
    const { method, path } = await createLikeGit(world);
    expect([method, readFileSync(join(path, "top"), "utf8")]).toEqual(["prepared", "top\r\n"]);
  });

  test.skipIf(!hasLfs)(
    `a tree with Git LFS gets spares${hasLfs ? "" : " (NOT RUN: no git-lfs)"}`,
    async () => {
      const world = makeWorld({ volume, files: FILES, background: "deferred" });
      const { worktrees, repoRoot } = world;
      git(repoRoot, "config", "filter.lfs.process", "git-lfs filter-process");
      commit(repoRoot, { ".gitattributes": "*.bin filter=lfs -text\n", "model.bin": "first" });
      await worktrees.warm({ repoRoot });
      commit(repoRoot, { "d1/more.bin": "second" });
      const { method, path } = await createLikeGit(world);
      expect([method, readFileSync(join(path, "d1/more.bin"), "utf8")]).toEqual(["prepared", "second"]);

      await worktrees.settle();
      const pointers = await world
        .open({ env: { ...TEST_ENV, GIT_LFS_SKIP_SMUDGE: "1" } })
        .create({ repoRoot });
      expect(readFileSync(join(pointers.path, "model.bin"), "utf8")).toMatch(/^version /);
    },
  );
});

suiteIf(hasLfs, "no git-lfs", "Git LFS", () => {
  test("keeps no pointer ahead where a committed .lfsconfig skips failed downloads", async () => {
    const world = makeWorld({ files: manyFiles(), background: "deferred" });
    const { worktrees, repoRoot } = world;
    git(repoRoot, "config", "filter.lfs.process", "git-lfs filter-process");
    commit(repoRoot, {
      ".gitattributes": "*.bin filter=lfs\n",
      ".lfsconfig": "[lfs]\nskipdownloaderrors = true\n",
    });
    await worktrees.warm({ repoRoot });
    commit(repoRoot, { "a.bin": "weights" });
    // The repository has no remote, so the download fails at once.
    const objects = join(repoRoot, ".git/lfs/objects");
    renameSync(objects, `${objects}.away`);
    await worktrees.warm({ repoRoot });
    rmSync(objects, { recursive: true, force: true });
    renameSync(`${objects}.away`, objects);
    expect(readFileSync(join((await worktrees.create({ repoRoot })).path, "a.bin"), "utf8")).toBe("weights");
  });

  test("obeys the .lfsconfig of a spare's commit, and not the source's, however few the files are", async () => {
    const world = makeWorld({ files: { [`${PROFILES}/models`]: "models\n" }, background: "deferred" });
    const { worktrees, repoRoot } = world;
    git(repoRoot, "config", "filter.lfs.process", "git-lfs filter-process");
    const without = commit(repoRoot, { ".gitattributes": "*.bin filter=lfs\n", "models/a.bin": "weights" });
    const excluding = commit(repoRoot, { ".lfsconfig": "[lfs]\nfetchexclude = models\n" });
    async function readModel(input: { baseRef: string; sourceProfiles?: string[] }) {
      await worktrees.warm({ repoRoot, ...input });
      const { method, path } = await worktrees.create({ repoRoot, ...input });
      expect([method, git(path, "diff-files", "--name-only")]).toEqual(["prepared", ""]);
      return readFileSync(join(path, "models/a.bin"), "utf8");
    }
    expect(await readModel({ baseRef: without })).toBe("weights");
    git(repoRoot, "checkout", "-q", without);
    expect(await readModel({ baseRef: excluding })).toMatch(/^version /);
    expect(await readModel({ baseRef: excluding, sourceProfiles: ["models"] })).toMatch(/^version /);
  });
});

test.each([
  ["missing", undefined, /no source profile named "missing"/],
  ["../../top", undefined, /no source profile named/],
  ["bad", "d1/../../x\n", /not a directory inside the repository/],
  ["bad", "# Nothing\n\n", /lists no directory/],
  ["bad", Buffer.from("\uFEFFd1\n", "utf16le"), /UTF-16/],
])("the profile %s with %j is refused, and nothing is left", async (name, content, message) => {
  const world = makeWorld({ files: { ...FILES, ...(content && { [`${PROFILES}/${name}`]: content }) } });
  const { worktrees, repoRoot } = world;
  await expect(worktrees.create({ repoRoot, sourceProfiles: [name] })).rejects.toThrow(message);
  await worktrees.settle();
  expect(await leftovers(world)).toEqual([]);
});

test("a profile's line that names no directory is pointed out", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: { ...FILES, [`${PROFILES}/slip`]: "d1\naps\n" } });
  const { warnings } = await worktrees.create({ repoRoot, baseRef: "main", sourceProfiles: ["slip"] });
  expect(warnings).toEqual(["The source profile lists what is no directory in main: aps."]);
});
