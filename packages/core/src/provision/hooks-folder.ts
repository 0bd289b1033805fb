// git looks for a relative `core.hooksPath` in each checkout. Tools such as husky keep that folder ignored, so a new
// checkout lacks it, and git then skips every hook without a word.

import { readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import type { Context } from "../context.ts";
import { patternFor } from "../git/ignore.ts";
import type { Repository } from "../git/repository.ts";
import { listSome } from "../protocol/lists.ts";
import { type BytePath, childOf, toBytes } from "../system/byte-path.ts";
import { isExecutableFile, leadsToDirectory } from "../system/files.ts";
import { withForwardSlashes } from "../system/platform.ts";

const HOOK_NAME = /^(pre|post|prepare|commit|applypatch|reference)-[a-z-]+$/;

/** The source, or one of its submodules. */
export type HookOwner = Pick<Repository, "hooksPath" | "sourceRoot">;

/** The source's hooks folder, if it has one and each checkout needs its own. */
function findHooksFolder({ hooksPath, sourceRoot }: HookOwner): string | undefined {
  if (!hooksPath || isAbsolute(hooksPath) || /^(~|%\(prefix\))/.test(hooksPath)) return undefined;
  const folder = resolve(sourceRoot, hooksPath);
  return leadsToDirectory(folder) ? folder : undefined;
}

/**
 * The patterns that have the hooks folder provisioned, and what it links to in the source. They are bytes.
 * `place` is where a submodule lies in the source.
 */
export function hookPatterns(repo: HookOwner, place: BytePath = ""): string[] {
  const folder = findHooksFolder(repo);
  if (!folder) return [];
  return [...new Set([folder, realpathSync.native(folder)])]
    .map((path) => withForwardSlashes(relative(repo.sourceRoot, path)))
    .filter((path) => !isAbsolute(path) && !/^(\.\.|\.git|)(\/|$)/.test(path))
    .map((path) => patternFor(childOf(place, toBytes(path))));
}

/** Names the hooks that run in the source, and that neither provisioning nor setup has brought to the checkout. */
export function warnOfMissingHooks(ctx: Context, repo: HookOwner, checkout: string): void {
  const folder = findHooksFolder(repo);
  if (!folder) return;
  const wanted = resolve(checkout, relative(repo.sourceRoot, folder));
  const missing = readdirSync(folder).filter(
    (name) =>
      HOOK_NAME.test(name) && isExecutableFile(join(folder, name)) && !isExecutableFile(join(wanted, name)),
  );
  if (missing.length === 0) return;
  ctx.warnings.push(
    `git will skip these hooks, because core.hooksPath leads to ${wanted}, which lacks them: ${listSome(missing)}. To use the source's in every worktree, set core.hooksPath to ${folder}.`,
  );
}
