// A source profile is a list of directories that a repository commits, for sparse checkouts of just those.

import { posix } from "node:path";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { eachDirectoryOf, eachFileOf } from "../git/ls-tree.ts";
import { readSmallObject } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import { coneOf, sparseOf } from "../git/sparse.ts";
import { formatBytes, MiB } from "../protocol/bytes.ts";
import { listSome } from "../protocol/lists.ts";
import type { Sparse } from "../registry/records.ts";
import { type BytePath, toBytes, toText } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import type { Base } from "./base.ts";

const FOLDER = ".openclaw/worktree-profiles";
const MAX_PROFILE_BYTES = MiB;

function invalid(name: string, problem: string, hint: string): WorktreeError {
  return new WorktreeError("invalid-manifest", `${FOLDER}/${name} ${problem}.`, `${hint}, and commit it.`);
}

function parseProfile(name: string, bytes: Buffer): BytePath[] {
  if (bytes.includes(0)) throw invalid(name, "is UTF-16 or binary, not UTF-8", "Save it as UTF-8");
  const lines = new TextDecoder().decode(bytes).split(/[\r\n]+/);
  const directories = lines
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const path = posix.normalize(`./${line}`).replace(/\/$/, "");
      if (path !== "." && path.split("/")[0] !== "..") return toBytes(path);
      throw invalid(
        name,
        `lists ${line}, which is not a directory inside the repository`,
        "Correct that line",
      );
    });
  if (directories.length === 0) throw invalid(name, "lists no directory", "List one to a line");
  return directories;
}

async function readProfiles(repo: Repository, base: Base, names: string[]): Promise<BytePath[]> {
  const files = new Map<string, { oid: string; size: number }>();
  await eachFileOf(repo.git, base.baseCommit, { withSizes: true, below: FOLDER }, ({ path, oid }, size) =>
    files.set(toText(path).slice(FOLDER.length + 1), { oid, size }),
  );
  async function read(name: string): Promise<BytePath[]> {
    const file = files.get(name);
    if (!file) {
      throw new WorktreeError(
        "invalid-argument",
        `${base.baseRef} has no source profile named ${JSON.stringify(name)}.`,
        files.size > 0
          ? `It has: ${listSome([...files.keys()])}.`
          : `List the directories in ${FOLDER}/<name>, and commit that file to ${base.baseRef}.`,
      );
    }
    if (file.size > MAX_PROFILE_BYTES)
      throw invalid(name, `is larger than ${formatBytes(MAX_PROFILE_BYTES)}`, "Shorten it");
    return parseProfile(name, await readSmallObject(repo.git, "blob", file.oid));
  }
  return (await waitForAll([...new Set(names)].map(read))).flat();
}

/** A directory may be listed before it exists, so this is no error. But it is more often a slip. */
async function warnOfMissing(ctx: Context, repo: Repository, base: Base, paths: BytePath[]): Promise<void> {
  const present = new Set<BytePath>();
  await eachDirectoryOf(repo.git, base.baseCommit, ({ path }) => present.add(path));
  const missing = paths.filter((path) => !present.has(path)).map(toText);
  if (missing.length > 0)
    ctx.warnings.push(
      `The source profile lists what is no directory in ${base.baseRef}: ${listSome(missing)}.`,
    );
}

/** What a checkout starts from. The commit may take a fetch, so it is asked for only while the pool is searched. */
export interface BasePlan {
  sparse?: Sparse;
  resolve(): Base | Promise<Base>;
}

/** A new checkout has the directories of the named profiles together, or else is as sparse as its source. */
export async function planBase(
  ctx: Context,
  repo: Repository,
  profileNames: string[] | undefined,
  resolve: BasePlan["resolve"],
): Promise<BasePlan> {
  if (!profileNames?.length) return { sparse: sparseOf(repo), resolve };
  const base = await resolve();
  const directories = await readProfiles(repo, base, profileNames);
  await warnOfMissing(ctx, repo, base, directories);
  return { sparse: coneOf(directories), resolve: () => base };
}
