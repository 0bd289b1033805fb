import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Backend, probe } from "@openclaw/worktrees-native-clone";
import { expandHome } from "../config/settings.ts";
import type { Context } from "../context.ts";
import { workDirectory } from "../directories.ts";
import { isUnlockedGitCrypt } from "../git/crypt.ts";
import { listReplacements } from "../git/replacements.ts";
import { isEnabled, type Repository } from "../git/repository.ts";
import type { PoolKey } from "../registry/pools.ts";
import type { Sparse } from "../registry/records.ts";
import { readIfPresent } from "../system/files.ts";
import { readUmask } from "../system/platform.ts";

/** The settings that change which bytes and modes a checkout gets. */
const POLICY_KEYS =
  /^(core\.(autocrlf|eol|symlinks|filemode|ignorecase|precomposeunicode|protect\w+|usereplacerefs|sharedrepository)|filter\..*)$/;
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
  sparse?: Sparse;
  backend?: Backend;
  /** Why every checkout must be written by git, if so. */
  plainBecause?: string;
}

export function sparseOf({ config, gitDir }: Repository): Sparse | undefined {
  if (!isEnabled(config, "core.sparsecheckout")) return undefined;
  const patterns = readIfPresent(join(gitDir, "info", "sparse-checkout"), "latin1");
  return patterns === undefined
    ? undefined
    : { patterns, cone: isEnabled(config, "core.sparsecheckoutcone") };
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

function policyOf({ config }: Repository, attributes: string[], replacements: string[]): string {
  const settings = [...config].filter(([key]) => POLICY_KEYS.test(key));
  return createHash("sha256")
    .update(JSON.stringify([settings, attributes, replacements, readUmask()]))
    .digest("hex");
}

function whyPlain(ctx: Context, repo: Repository, sparse: Sparse | undefined): string | undefined {
  if (!ctx.settings.worktreeAcceleration) return "worktreeAcceleration is off";
  if (sparse) return "the checkout is sparse";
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
  const plainBecause = whyPlain(ctx, repo, sparse);
  const backend = plainBecause ? undefined : ((await probe(workDirectory(root))).backend ?? undefined);
  return {
    repo,
    commonDir: repo.commonDir,
    root,
    policy: policyOf(repo, outerAttributes, plainBecause ? [] : await listReplacements(repo)),
    outerAttributes,
    sparse,
    backend,
    plainBecause,
  };
}
