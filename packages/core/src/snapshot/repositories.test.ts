import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { git, makeRepository, TEST_ENV, urlOf, write } from "../../test/repository.ts";
import { BASE_FILES, type Checkout, checkOut, expectRoundTrips, folder } from "../../test/round-trip.ts";
import { WINE } from "../../test/suites.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";
import type { OpenOptions } from "../api.ts";

interface Kind {
  /** Makes the repository from the world's plain one, and returns the folder to create from. */
  make(world: World, path: string): string;
  options?(world: World): OpenOptions;
  /** Why it cannot be tested here. */
  missing?: string | false;
  afterwards?(checkout: Checkout): unknown;
}

function lacks(...args: string[]): boolean {
  return spawnSync("git", args, { env: TEST_ENV }).status !== 0;
}

function hasReftable(): boolean {
  return spawnSync("git", ["init", "-h"], { env: TEST_ENV, encoding: "utf8" }).stdout.includes("ref-format");
}

function cloned(...options: string[]): Kind["make"] {
  return ({ repoRoot }, path) => {
    git(repoRoot, "config", "uploadpack.allowFilter", "true");
    folder(repoRoot).commit({ "right/f": "second\n" });
    git(repoRoot, "clone", "-q", ...options, urlOf(repoRoot), path);
    return path;
  };
}

function configured(settings: Record<string, string>, attributes = ""): Kind["make"] {
  return ({ repoRoot }) => {
    for (const [key, value] of Object.entries(settings)) git(repoRoot, "config", key, value);
    write(repoRoot, { ".gitattributes": attributes, "filtered.bin": "content\n" });
    git(repoRoot, "add", "-A");
    git(repoRoot, "commit", "-q", "--no-gpg-sign", "-m", "attributes");
    return repoRoot;
  };
}

function linkedTo(repository: string, path: string): string {
  git(repository, "worktree", "add", "-q", "-b", "linked", path);
  return path;
}

function sparse(...options: string[]): Kind {
  return {
    make(world, path) {
      git(cloned("--sparse", ...options)(world, path), "sparse-checkout", "set", "--sparse-index", "left");
      return path;
    },
    afterwards(w) {
      expect(existsSync(w.at("right"))).toBe(false);
      w.git("sparse-checkout", "add", "right");
      expect(w.read("right/f")).toBe("second\n");
    },
  };
}

const ROT13 = "tr a-z n-za-m";
const plain: Kind["make"] = ({ repoRoot }) => repoRoot;

// The product has no git identity in any of these: see TEST_ENV.
const KINDS: Record<string, Kind> = {
  "a bare repository": { make: cloned("--bare") },
  "a linked worktree of a bare repository": {
    make: (world, path) => linkedTo(cloned("--bare")(world, `${path}.git`), path),
  },
  "a linked worktree": { make: ({ repoRoot }, path) => linkedTo(repoRoot, path) },
  "a subdirectory": { make: ({ repoRoot }) => join(repoRoot, "left/deep") },
  "a separate git directory": {
    make: (_, path) => makeRepository(path, BASE_FILES, `--separate-git-dir=${path}.git`),
  },
  "a sparse clone": sparse(),
  "a sparse and partial clone": sparse("--filter=blob:none"),
  "a shallow clone": { make: cloned("--depth=1") },
  "a clone without blobs": { make: cloned("--filter=blob:none", "--no-checkout") },
  "a clone without trees": { make: cloned("--filter=tree:0") },
  "Git LFS": {
    make: configured(
      { "filter.lfs.process": "git-lfs filter-process", "filter.lfs.required": "true" },
      "*.bin filter=lfs -text\n",
    ),
    missing: lacks("lfs", "version") && "git-lfs is not installed",
    afterwards: (w) => expect(w.git("show", "HEAD:filtered.bin")).toContain("oid sha256:"),
  },
  "a filter that loses information": {
    make: configured(
      { "filter.x.clean": `tr -d 0-9 | ${ROT13}`, "filter.x.smudge": ROT13 },
      "*.bin filter=x\n",
    ),
    afterwards: (w) => expect(w.git("show", `refs/openclaw/snapshots/${w.id}:new.bin`)).toBe("arj"),
  },
  "SHA-256": { make: (_, path) => makeRepository(path, BASE_FILES, "--object-format=sha256") },
  reftable: {
    make: (_, path) => makeRepository(path, BASE_FILES, "--ref-format=reftable"),
    missing: !hasReftable() && "reftable needs git 2.45 or later",
  },
  "a split index, in version 4": {
    make: configured({ "core.splitIndex": "true", "index.version": "4" }),
  },
  "commit.gpgsign with no key": { make: configured({ "commit.gpgsign": "true", "gpg.program": "false" }) },
  "core.autocrlf": { make: configured({ "core.autocrlf": "true" }) },
  "a German locale": {
    make: plain,
    options: () => ({ env: { ...TEST_ENV, LC_ALL: "C.UTF-8", LANGUAGE: "de" } }),
  },
  "paths with spaces": {
    make: (_, path) => makeRepository(`${path} with 'spaces' é`, BASE_FILES),
    options: ({ directory }) => ({ stateDir: join(directory, "state of mine") }),
  },
  "a symlinked root and source": {
    missing: WINE && "wine has no links",
    make({ repoRoot, directory }, path) {
      mkdirSync(join(directory, "real"));
      symlinkSync("real", join(directory, "root"));
      symlinkSync(repoRoot, path);
      return path;
    },
    options: ({ directory }) => ({ settings: { worktreeRoot: join(directory, "root") } }),
  },
};

/** Ends in a cherry-pick with a conflict, of a commit that no ref holds. */
function work(w: Checkout): void {
  const commitAll = (content: string): string => {
    write(w.path, { "a.txt": content });
    w.git("commit", "-qa", "--no-gpg-sign", "-m", content);
    return w.git("rev-parse", "HEAD");
  };
  const picked = commitAll("picked\n");
  w.git("reset", "-q", "--hard", "HEAD~");
  commitAll("committed\n");
  w.stop("cherry-pick", picked);
  write(w.path, { "b.txt": "staged\n" });
  w.git("add", "b.txt");
  write(w.path, { "b.txt": "edited\n", "new.bin": "new123\n", ".env": "secret\n" });
  w.remove("left/deep");
}

onVolumes("from create to restore", ["plain", "btrfs"], (volume) => {
  for (const [name, { make, options, missing, afterwards }] of Object.entries(KINDS)) {
    test.skipIf(missing)(missing ? `${name} (NOT RUN: ${missing})` : name, async () => {
      const world = makeWorld({ volume, files: BASE_FILES });
      const source = make(world, join(world.directory, "source"));
      if (options) world.worktrees = world.open(options(world));
      const w = await checkOut(world, "task", source);
      const byGit = join(world.directory, "by-git");
      git(source, "worktree", "add", "-q", "--detach", byGit, w.git("rev-parse", "HEAD"));
      expect(pictureOf(w.path)).toEqual(pictureOf(byGit));

      work(w);
      await expectRoundTrips(w);
      await afterwards?.(w);
      write(w.path, { "a.txt": "resolved\n" });
      w.git("add", "a.txt");
      w.git("-c", "commit.gpgsign=false", "cherry-pick", "--continue");
      expect(w.git("log", "-2", "--format=%s", "HEAD")).toBe("picked\ncommitted");
    });
  }
});
