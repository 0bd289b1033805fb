import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { useProcesses } from "../../test/processes.ts";
import { write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { suiteIf } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const USER = 65534;
const AS_USER = ["setpriv", `--reuid=${USER}`, `--regid=${USER}`, "--clear-groups"];
const canChangeUser =
  spawnSync(AS_USER[0], [
    ...AS_USER.slice(1),
    process.execPath,
    "-e",
    "fs.readFileSync(process.argv[1])",
    import.meta.filename,
  ]).status === 0;
const start = useProcesses();

// A container that mounts a checkout leaves such files behind.
suiteIf(
  canChangeUser,
  "it needs root, setpriv, and a project that other users can read",
  "root's files",
  () => {
    onVolumes("in a user's checkout", ["plain", "btrfs"], (volume) => {
      test.each([
        ["a large file", "dev.db", 0o644],
        ["an unreadable file", "dev.db", 0o600],
        ["a directory that cannot be moved", "data", 0o755],
        ["a directory that cannot be read", "data", 0o700],
      ])("%s comes back with the rest, after the caches' time", async (_, name, mode) => {
        const world = makeWorld({ volume, files: { ".gitignore": "data/\n*.db\n*.log/\n" } });
        execFileSync("chown", ["-R", `${USER}:${USER}`, world.directory]);
        const child = await start(world, {}, AS_USER);
        const { id, path } = await child.call("create", { repoRoot: world.repoRoot });
        write(path, { notes: "mine", "a.log/own": "mine" });
        execFileSync("chown", ["-R", `${USER}:${USER}`, path]);
        write(path, { [name === "data" ? "data/rows" : name]: Buffer.alloc(2 ** 21, "x") });
        chmodSync(join(path, name), mode);
        const files = pictureOf(path);

        expect(await child.call("remove", { id })).toMatchObject({
          removed: true,
          setAside: ["a.log/", expect.any(String)],
        });
        world.clock.now += 8 * DAY;
        const later = await start(world, {}, AS_USER);
        expect(await later.call("gc")).toMatchObject({ issues: [] });
        expect(await later.call("restore", { id })).toMatchObject({ warnings: [] });
        expect(pictureOf(path)).toEqual(files);
      });
    });
  },
);
