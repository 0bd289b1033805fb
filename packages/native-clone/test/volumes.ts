import { chownSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe } from "vitest";
import { type Backend, deleteTree } from "../src/index.ts";

export const linux = process.platform === "linux";
export const posix = process.platform !== "win32";
export const privileged = process.getuid?.() === 0;

const NOBODY = 65534;
const VOLUMES = [
  { name: "Btrfs", backend: "btrfs", platform: "linux", variable: "WORKTREES_TEST_BTRFS" },
  { name: "XFS", backend: "reflink", platform: "linux", variable: "WORKTREES_TEST_XFS" },
  { name: "APFS", backend: "apfs", platform: "darwin", variable: "WORKTREES_TEST_APFS" },
  { name: "ReFS", backend: "refs", platform: "win32", variable: "WORKTREES_TEST_REFS" },
].filter((volume) => volume.platform === process.platform);

export interface Place {
  backend: Backend | null;
  asRoot: boolean;
  /** A path in a directory that is new for each test. */
  at(...parts: string[]): string;
}

/** Root runs each suite twice, the second time with an ordinary user's rights. */
function describePlace(name, directory, backend, suite) {
  for (const asRoot of privileged ? [true, false] : [false]) {
    describe(`${name}, as ${asRoot ? "root" : "an ordinary user"}`, () => {
      const demote = privileged && !asRoot;
      let scratch: string;
      beforeEach(() => {
        scratch = mkdtempSync(join(directory, "native-clone-"));
        if (!demote) return;
        chownSync(scratch, NOBODY, NOBODY);
        process.setegid(NOBODY);
        process.seteuid(NOBODY);
      });
      afterEach(async () => {
        if (demote) {
          process.seteuid(0);
          process.setegid(0);
        }
        await deleteTree(scratch);
      });
      suite({ backend, asRoot, at: (...parts) => join(scratch, ...parts) });
    });
  }
}

export function onEachBackend(suite: (place: Place) => void, only?: Backend) {
  for (const { name, backend, variable } of VOLUMES.filter(({ backend }) => !only || only === backend)) {
    const directory = process.env[variable];
    if (directory) {
      describePlace(name, directory, backend, suite);
    } else {
      const title = `${name} (NOT RUN: set ${variable} to a directory on such a volume)`;
      describe.skip(title, () => suite({ backend, asRoot: false, at: join }));
    }
  }
}

export function onPlainVolume(suite: (place: Place) => void) {
  describePlace("the temporary directory", tmpdir(), null, suite);
}

export function onEachVolume(suite: (place: Place) => void) {
  onPlainVolume(suite);
  onEachBackend(suite);
}
