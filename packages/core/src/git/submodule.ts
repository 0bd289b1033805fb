// A submodule's repository, made from the source's own. `git submodule update` would clone it over the network, and
// `git clone --local` would lose its remote, its settings and its hooks, and copy every object of a shallow one.

import { copyFileSync, cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { below, parentOf } from "../system/byte-path.ts";
import { exists, readIfPresent } from "../system/files.ts";
import { linkFiles } from "../system/link.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { waitForAll } from "../system/tasks.ts";
import { shareCryptKeys } from "./crypt.ts";
import { inheritWorktreeConfig } from "./registration.ts";
import { type Repository, readConfigFile, setConfigValue } from "./repository.ts";
import type { Git } from "./run.ts";

/** Marks the commit that a submodule was handed over at. That is nobody's work, even if no remote branch has it. */
export const HANDED_OVER_REF = "refs/openclaw/handed-over";

/** What a git that is at work, or was killed, has among the objects. */
const PASSING_FILES = /(^|[\\/])(tmp_|\.tmp-)|\.(lock|keep)$|^info[\\/]alternates$/;

/** The names of the submodules that `git submodule init` has been run for, and that are not switched off. */
export function listInitialised({ config }: Repository): Set<string> {
  const names = [...config.keys()].flatMap((key) => key.match(/^submodule\.(.+)\.url$/s)?.[1] ?? []);
  return new Set(
    names.filter((name) => !/^(false|no|off|0)$/i.test(config.get(`submodule.${name}.active`) ?? "")),
  );
}

/** Each submodule's name by its path. Like git, this passes over a name that would lead out of `modules`. */
export async function readSubmoduleNames(git: Git, gitmodules: string): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const [key, path] of await readConfigFile(git, gitmodules)) {
    const name = key.match(/^submodule\.(.+)\.path$/s)?.[1];
    if (name && !name.split(/[\\/]/).includes("..")) names.set(path, name);
  }
  return names;
}

/** The source's local branches are left out, since they would count as work that exists nowhere else. */
async function copyRefs(source: Repository, gitDir: string, commit: string): Promise<void> {
  const format = "--format=%(objectname) %(refname) %(symref)";
  const lines = await source.git.fields(["for-each-ref", format, "refs/remotes", "refs/tags"], {
    separator: "\n",
  });
  const packed = [`${commit} ${HANDED_OVER_REF}`];
  for (const [oid, ref = "", target] of lines.map((line) => line.split(" "))) {
    if (!target) packed.push(`${oid} ${ref}`);
    else {
      mkdirSync(below(gitDir, parentOf(ref)), { recursive: true });
      writeFileSync(below(gitDir, ref), `ref: ${target}\n`, "latin1");
    }
  }
  writeFileSync(join(gitDir, "packed-refs"), `${packed.join("\n")}\n`, "latin1");
  writeFileSync(join(gitDir, "HEAD"), `${commit}\n`);
}

/** Objects never change, so hard links share them. Unlike an alternate, a link outlives a `git gc` in the source. */
async function linkObjects({ commonDir }: Repository, gitDir: string): Promise<void> {
  for (const folder of ["objects", join("lfs", "objects")].filter((name) => exists(join(commonDir, name))))
    await linkFiles(join(commonDir, folder), join(gitDir, folder), (path) => !PASSING_FILES.test(path));
  const alternates = readIfPresent(join(commonDir, "objects", "info", "alternates"));
  if (!alternates) return;
  const absolute = alternates.replace(/^[^#"\n].*/gm, (path) => resolve(commonDir, "objects", path));
  writeFileSync(join(gitDir, "objects", "info", "alternates"), absolute);
}

async function copySettings(source: Repository, gitDir: string, checkout: string): Promise<void> {
  for (const name of ["shallow", "info", "hooks"].filter((name) => exists(join(source.commonDir, name)))) {
    const filter = (path: string): boolean => !path.endsWith(".sample");
    cpSync(join(source.commonDir, name), join(gitDir, name), { recursive: true, filter });
  }
  const config = join(gitDir, "config");
  copyFileSync(join(source.commonDir, "config"), config);
  // The refs of the copy are plain files, whatever the source keeps its own in.
  if (source.config.has("extensions.refstorage"))
    await source.git.run(["config", "--file", config, "--unset-all", "extensions.refstorage"]);
  await setConfigValue(source.git, config, "core.worktree", withForwardSlashes(relative(gitDir, checkout)));
  await inheritWorktreeConfig(source, gitDir);
  shareCryptKeys(source, gitDir);
}

/** Makes a repository at `gitDir` for the work tree `checkout`, with HEAD detached at the commit and no index. */
export async function copyRepository(
  source: Repository,
  gitDir: string,
  checkout: string,
  commit: string,
): Promise<void> {
  for (const folder of ["heads", "tags"]) mkdirSync(join(gitDir, "refs", folder), { recursive: true });
  // The refs come before the objects, so that a fetch in the source cannot leave a ref without its objects.
  await waitForAll([
    copyRefs(source, gitDir, commit).then(() => linkObjects(source, gitDir)),
    copySettings(source, gitDir, checkout),
  ]);
}
