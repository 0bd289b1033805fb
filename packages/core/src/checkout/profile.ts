import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Backend, probe } from "@openclaw/worktrees-native-clone";
import { expandHome } from "../config/settings.ts";
import type { Context } from "../context.ts";
import { workDirectory } from "../directories.ts";
import { isUnlockedGitCrypt } from "../git/crypt.ts";
import { skipsDownloadErrors } from "../git/lfs.ts";
import { listReplacements } from "../git/replacements.ts";
import { isEnabled, type Repository } from "../git/repository.ts";
import { type PoolKey, poolKeyOf } from "../registry/pools.ts";
import type { Sparse } from "../registry/records.ts";
import { readUmask } from "../system/platform.ts";

/** The settings that change which bytes and modes a checkout gets. */
const POLICY_KEYS =
  /^(core\.(autocrlf|eol|symlinks|filemode|ignorecase|precomposeunicode|protect\w+|usereplacerefs|attributesfile|sharedrepository)|filter\..*|lfs\.(fetch(in|ex)clude|skipdownloaderrors|storage))$/;
/** With any of these settings, two worktrees of one commit may get different files, so none can be prepared ahead. */
const PER_WORKTREE_KEYS =
  /^(includeif\.((onbranch|worktree(\/i)?):.*|gitdir(\/i)?:(.*\/worktrees\/.*|.*\.git\.path))|attr\.tree)$/;

/** How checkouts of one repository are made under one root. */
export interface Profile extends PoolKey {
  repo: Repository;
  /** A digest of all that shapes a checkout besides its commit. */
  policy: string;
  /** The contents of the attribute files that are not in the tree. */
  outerAttributes: string[];
  /** No file that one of these filters writes is prepared ahead. */
  filters: ReadonlySet<string>;
  sparse?: Sparse;
  backend?: Backend;
  /** Why every checkout must be written by git, if so. */
  plainBecause?: string;
}

function readOuterAttributes(ctx: Context, { config, commonDir, sourceRoot }: Repository): string[] {
  const configured = config.get("core.attributesfile");
  const personal = configured ?? join(ctx.env.XDG_CONFIG_HOME || "~/.config", "git", "attributes");
  const attributeFiles = [
    join(commonDir, "info", "attributes"),
    personal.startsWith("~") ? expandHome(personal, ctx.env) : resolve(sourceRoot, personal),
    "/etc/gitattributes",
  ];
  return attributeFiles.map((path) => {
    try {
      return readFileSync(path, "latin1");
    } catch {
      // git, too, goes on without a file that it cannot read.
      return "";
    }
  });
}

/** The repository's settings that change which bytes and modes a checkout gets. */
export function settingsOf({ config }: Repository): [key: string, value: string][] {
  return [...config].filter(([key]) => POLICY_KEYS.test(key));
}

/**
 * Any filter could write other bytes in each checkout. Git LFS does not, since its pointers name their contents,
 * unless it may leave a pointer in place of a file that it failed to download.
 */
function hasSteadyLfs(ctx: Context, { config }: Repository): boolean {
  const command = config.get("filter.lfs.process") ?? config.get("filter.lfs.smudge") ?? "";
  const skipsErrors = isEnabled(config, "lfs.skipdownloaderrors") || ctx.env.GIT_LFS_SKIP_DOWNLOAD_ERRORS;
  return /^git[- ]lfs (filter-process|smudge)\b/.test(command) && !skipsErrors;
}

/** The filters that are configured to write files, and that may write other bytes each time. */
function listFilters(ctx: Context, repo: Repository): Set<string> {
  const names = [...repo.config.keys()].flatMap(
    (key) => key.match(/^filter\.(.+)\.(?:smudge|process)$/)?.[1] ?? [],
  );
  return new Set(names.filter((name) => name !== "lfs" || !hasSteadyLfs(ctx, repo)));
}

/** The profile's filters, and Git LFS too if it is the commit that makes it unsteady. */
export async function filtersAt({ repo, filters }: Profile, commit: string): Promise<ReadonlySet<string>> {
  const isUnsteady = mayRunLfs(repo) && (await skipsDownloadErrors(repo.git, commit));
  return isUnsteady ? new Set([...filters, "lfs"]) : filters;
}

function mayRunLfs({ config }: Repository): boolean {
  return config.has("filter.lfs.process") || config.has("filter.lfs.smudge");
}

/** A digest of all that shapes a checkout's files, besides its commit. */
function policyOf(ctx: Context, repo: Repository, others: unknown[]): string {
  const lfsVariables = [ctx.env.GIT_LFS_SKIP_SMUDGE, ctx.env.GIT_LFS_SKIP_DOWNLOAD_ERRORS];
  const parts = [settingsOf(repo), readUmask(), lfsVariables, others];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

function whyPlain(ctx: Context, repo: Repository): string | undefined {
  if (!ctx.settings.worktreeAcceleration) return "worktreeAcceleration is off";
  if (isUnlockedGitCrypt(repo)) return "files that git-crypt decrypts are not kept ahead";
  const key = [...repo.config.keys()].find((name) => PER_WORKTREE_KEYS.test(name));
  return key && `${key} can give each worktree settings of its own`;
}

/** Makes the root if need be, and gives its real path. */
export function openRoot(root: string): string {
  mkdirSync(workDirectory(root), { recursive: true });
  return realpathSync.native(root);
}

export async function openProfile(
  ctx: Context,
  repo: Repository,
  root: string,
  sparse?: Sparse,
): Promise<Profile> {
  const outerAttributes = readOuterAttributes(ctx, repo);
  const plainBecause = whyPlain(ctx, repo);
  const backend = plainBecause ? undefined : ((await probe(workDirectory(root))).backend ?? undefined);
  const replacements = plainBecause ? [] : await listReplacements(repo);
  return {
    repo,
    ...poolKeyOf({ commonDir: repo.commonDir, root }, sparse),
    policy: policyOf(ctx, repo, [outerAttributes, replacements, sparse]),
    filters: listFilters(ctx, repo),
    outerAttributes,
    sparse,
    backend,
    plainBecause,
  };
}
