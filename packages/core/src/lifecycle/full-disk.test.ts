import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectTidy, WORK_FILES, workIn } from "../../test/audit.ts";
import { SCENES } from "../../test/crash-scenes.ts";
import { pictureOf } from "../../test/picture.ts";
import { git, write } from "../../test/repository.ts";
import { makeWorld, VOLUMES } from "../../test/world.ts";
import { GiB, KiB, MiB } from "../protocol/bytes.ts";

const FORMATS = { ext4: ["-q", "-m", "0"], btrfs: ["-q", "--mixed"] };
const NO_SPACE = { code: "no-space", hint: expect.stringContaining("Free some space") };

/** A removal and a cleanup report some failures in their results. */
async function complaintOf(call) {
  const outcome = await call.catch((error) => error);
  return outcome.snapshotError ?? outcome.issues?.[0]?.reason ?? outcome.message;
}

/** Btrfs settles what is free when it next commits. */
function sync(path) {
  execFileSync("sync", ["--file-system", path]);
}

/** A small volume that lasts until the end of the running test. */
function mountVolume(type, bytes) {
  const directory = mkdtempSync(join(tmpdir(), "worktrees-full-"));
  const [image, volume] = [join(directory, "image"), join(directory, "volume")];
  // These run in reverse order, so after the world that lives on the volume has closed.
  onTestFinished(() => {
    spawnSync("umount", ["--lazy", volume]);
    rmSync(directory, { recursive: true });
  });
  mkdirSync(volume);
  writeFileSync(image, "");
  truncateSync(image, bytes);
  execFileSync(`mkfs.${type}`, [...FORMATS[type], image], { stdio: "pipe" });
  execFileSync("mount", ["-o", "loop", image, volume]);
  return volume;
}

/** The repository, the root and the registry are on one volume, which the reserve is told has room. */
function onSmallVolume(type, { bytes = 40 * MiB, onJournalStep } = {}) {
  const volume = mountVolume(type, bytes);
  const readSpace = () => ({ volume, totalBytes: 100 * GiB, freeBytes: 100 * GiB });
  const world = makeWorld({ volume, files: WORK_FILES, background: "deferred", readSpace, onJournalStep });
  const filler = join(volume, "filler");
  function fill() {
    for (const size of [MiB, 32 * KiB, KiB]) {
      expect(() => {
        for (;;) appendFileSync(filler, Buffer.alloc(size));
      }).toThrow("ENOSPC");
      sync(volume);
    }
  }
  function free() {
    rmSync(filler);
    sync(volume);
  }
  return { world, fill, free };
}

for (const type of Object.keys(FORMATS)) {
  const why =
    process.platform !== "linux" || process.getuid() !== 0 || !VOLUMES.btrfs
      ? " (NOT RUN: it mounts loop volumes, so run as root on Linux with WORKTREES_TEST_BTRFS set)"
      : "";

  describe.skipIf(why)(`a full ${type} volume${why}`, () => {
    test.each([
      ["create", "the start"],
      ["create", "create:registered"],
      ["create", "create:published"],
      ["remove", "the start"],
      ["remove", "remove:held"],
      ["remove", "remove:committed"],
      ["restore", "restore:registered"],
      ["restore", "restore:committed"],
      ["cleanup", "expire:committed"],
    ])("%s, with no room from %s on, says so and works once there is room", async (verb, at) => {
      let armed = false;
      const { world, fill, free } = onSmallVolume(type, {
        onJournalStep: (step) => armed && step === at && fill(),
      });
      const { method, input, again } = await SCENES[verb](world);
      await world.worktrees.settle();
      armed = true;
      if (at === "the start") fill();
      expect(await complaintOf(world.worktrees[method](input))).toContain("The disk is full");
      armed = false;
      free();
      await again();
      await expectTidy(world);
    });

    test("a checkout that does not fit is undone, and gives its room back", async () => {
      const { world } = onSmallVolume(type);
      const { worktrees, repoRoot } = world;
      // These compress well, so that git has room for them.
      const small = git(repoRoot, "rev-parse", "HEAD");
      for (const name of ["one", "two", "three"]) {
        write(repoRoot, { [name]: Buffer.alloc(14 * MiB, name) });
        git(repoRoot, "add", name);
        rmSync(join(repoRoot, name));
        sync(repoRoot);
      }
      git(repoRoot, "commit", "-q", "-m", "large");
      await expect(worktrees.create({ repoRoot, name: "task" })).rejects.toMatchObject(NO_SPACE);
      if (type === "btrfs")
        for (const what of ["filesystem", "subvolume", "filesystem"])
          execFileSync("btrfs", [what, "sync", repoRoot]);
      await expectTidy(world);
      expect(await worktrees.create({ repoRoot, name: "task", baseRef: small })).toMatchObject({
        status: "active",
      });
    });

    test("ignored data is saved with no room for a copy of it", async () => {
      const { world, fill, free } = onSmallVolume(type, { bytes: 128 * MiB });
      const { worktrees, repoRoot, directory } = world;
      const { id, path } = await worktrees.create({ repoRoot });
      write(path, { "large.log": randomBytes(24 * MiB), "data.log/model": randomBytes(24 * MiB) });
      const work = workIn(path);
      write(directory, { room: Buffer.alloc(22 * MiB) });
      fill();
      rmSync(join(directory, "room"));
      sync(directory);
      expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
      free();
      await worktrees.restore({ id });
      expect(workIn(path)).toEqual(work);
    });

    test("a snapshot with no room for its files loses nothing", async () => {
      const { world, fill, free } = onSmallVolume(type, { bytes: 128 * MiB });
      const { worktrees, repoRoot, directory } = world;
      const { id, path } = await worktrees.create({ repoRoot });
      for (const n of [1, 2, 3, 4]) write(path, { [`${n}-large`]: randomBytes(6 * MiB) });
      const work = workIn(path);
      write(directory, { room: Buffer.alloc(18 * MiB) });
      fill();
      rmSync(join(directory, "room"));
      sync(directory);

      const complaint = await complaintOf(worktrees.remove({ id }));
      expect(complaint).toContain("The disk is full");
      // Btrfs can be too full even to rename it back.
      expect(pictureOf(complaint.match(/is safe in (\S+),/)?.[1] ?? path)).toEqual(work.files);
      free();
      await worktrees.remove({ id });
      await worktrees.restore({ id });
      expect(workIn(path)).toEqual(work);
      await expectTidy(world);
    });

    test("opening the registry says that the disk is full", async () => {
      const { world, fill, free } = onSmallVolume(type);
      await world.worktrees.close();
      fill();
      expect(() => world.open()).toThrow(expect.objectContaining(NO_SPACE));
      free();
      expect(await world.open().list()).toEqual([]);
    });
  });
}
