import { createHash } from "node:crypto";
import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { WorktreeError } from "../errors.ts";
import { toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import type { Git } from "./run.ts";

/** Keys as git prints them, with section and name in lower case. The last value of a key wins. */
export type GitConfig = ReadonlyMap<string, string>;

export interface Repository {
  commonDir: string;
  /** The git directory of the checkout that was named. */
  gitDir: string;
  /** The checkout that was named, or the bare repository. */
  sourceRoot: string;
  /** The primary checkout, or the bare repository. */
  repoRoot: string;
  subdirectory: string;
  config: GitConfig;
  /** Every value of every key, where `config` has only the last. */
  configEntries: [key: string, value: string][];
  /** The user's `core.hooksPath`. In `config`, our policy has overridden it. */
  hooksPath?: string;
  /** Runs in `gitDir`, with no work tree. */
  git: Git;
}

export async function readConfigEntries(git: Git, scope: string[] = []): Promise<[string, string][]> {
  return (await git.fields(["config", ...scope, "--list", "-z"])).map(toText).map((field) => {
    const split = field.indexOf("\n");
    return split < 0 ? [field, "true"] : [field.slice(0, split), field.slice(split + 1)];
  });
}

export async function readConfigFile(git: Git, file: string): Promise<GitConfig> {
  return new Map(exists(file) ? await readConfigEntries(git, ["--file", file]) : []);
}

export async function setConfigValue(git: Git, file: string, key: string, value: string): Promise<void> {
  await git.run(["config", "--file", file, key, value]);
}

export function isEnabled(config: GitConfig, key: string): boolean {
  return /^(true|yes|on|[1-9]\d*)$/i.test(config.get(key) ?? "");
}

export function isPartialClone({ config }: Repository): boolean {
  return [...config.keys()].some((key) => /^(extensions\.partialclone|remote\..*\.promisor)$/.test(key));
}

export function fingerprintOf({ commonDir, config }: Repository): string {
  const origin = config.get("remote.origin.url")?.trim() ?? "";
  return createHash("sha256").update(`${commonDir}\n${origin}`).digest("hex").slice(0, 16);
}

export function realFolder(path: string): string {
  if (!exists(path) || !statSync(path).isDirectory()) {
    const hint = "Give the path of a folder in a git repository.";
    throw new WorktreeError("no-such-folder", `${JSON.stringify(path)} is not a folder.`, hint);
  }
  return realpathSync.native(path);
}

/** Finds the repository that holds a folder. With `gitDir` set on `git`, opens that one instead. */
export async function openRepository(git: Git, path: string): Promise<Repository> {
  const folder = realFolder(path);
  const here = git.with({ cwd: folder });
  const places = ["--git-common-dir", "--git-dir", "--is-inside-work-tree", "--show-cdup"];
  const [found, entries] = await waitForAll([
    here.run(["rev-parse", "--path-format=absolute", ...places], { accept: [128] }),
    readConfigEntries(here),
  ]);
  const [common = "", own = "", inWorkTree, up = ""] = found.stdout.toString().split("\n");
  if (found.code !== 0 || !isAbsolute(own)) {
    const cause =
      found.code === 0 ? "its path has a line break" : found.stderr.trim().replace(/^fatal: /, "");
    const hint = "Give the path of a git repository, or make one there with: git init";
    throw new WorktreeError("not-a-repository", `${folder} is not a usable git repository: ${cause}`, hint);
  }
  const config = new Map(entries);
  const [commonDir, gitDir] = [realpathSync.native(common), realpathSync.native(own)];
  const top = inWorkTree === "true" && !git.options.gitDir ? resolve(folder, up) : undefined;
  const repoRoot = top && gitDir === commonDir ? top : primaryCheckout(commonDir, config);
  return {
    commonDir,
    gitDir,
    sourceRoot: top ?? repoRoot,
    repoRoot,
    subdirectory: top ? relative(top, folder) : "",
    config,
    configEntries: entries,
    hooksPath: entries.filter(([key]) => key === "core.hookspath").at(-2)?.[1],
    git: git.with({ gitDir }),
  };
}

function primaryCheckout(commonDir: string, config: GitConfig): string {
  const declared = config.get("core.worktree");
  if (declared) return resolve(commonDir, declared);
  return basename(commonDir) === ".git" && !isEnabled(config, "core.bare") ? dirname(commonDir) : commonDir;
}

export function openGitDirectory(git: Git, gitDir: string): Promise<Repository> {
  return openRepository(git.with({ gitDir }), gitDir);
}

export function isGitDirectory(path: string): boolean {
  return exists(join(path, "HEAD"));
}
