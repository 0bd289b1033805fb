import { join } from "node:path";
import ignore from "ignore";
import { KiB } from "../protocol/bytes.ts";
import { type BytePath, childOf, parentOf, toText } from "../system/byte-path.ts";
import { isUnreadable, readIfPresent, readPatterns } from "../system/files.ts";
import type { TreeView } from "../system/tree-view.ts";

/**
 * Directories that a package manager or a tool fills, and can fill again. A name that people also use for
 * things of their own, such as `build`, `dist`, `vendor` or `.cache`, must not be listed here.
 */
const WELL_KNOWN_CACHES = [
  // JavaScript
  "node_modules bower_components jspm_packages .npm .pnpm-store **/.yarn/cache **/.yarn/unplugged",
  ".angular .docusaurus .next .nuxt **/.nx/cache .parcel-cache .sass-cache .svelte-kit .turbo .vite",
  // Python
  ".venv venv __pycache__ __pypackages__ .eggs .mypy_cache .nox .pyre .pytest_cache .pytype .ruff_cache .tox",
  // Other languages
  ".ccache .dart_tool .gradle .stack-work .zig-cache dist-newstyle elm-stuff Pods **/vendor/bundle",
].flatMap((line) => line.split(" "));

/** The Cache Directory Tagging Specification asks for this, so that no other file of that name counts. */
const TAG_SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55";
const MAX_TAG_BYTES = 64 * KiB;

function hasCacheTag(view: TreeView, directory: BytePath): boolean {
  const tag = childOf(directory, "CACHEDIR.TAG");
  const stats = view.canEnter(directory) ? view.stat(tag) : undefined;
  if (!stats?.isFile() || stats.size > MAX_TAG_BYTES || isUnreadable(stats)) return false;
  return readIfPresent(view.at(tag))?.startsWith(TAG_SIGNATURE) === true;
}

/** Says whether an ignored directory of the checkout is a cache. */
export type CacheRule = (directory: BytePath) => boolean;

/** The source's own patterns come last, so that a line such as `!venv/` overrules the list and the tag. */
export function readCacheRule(sourceRoot: string, view: TreeView): CacheRule {
  const own = toText(readPatterns(join(sourceRoot, ".openclaw", "worktree-caches")));
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(WELL_KNOWN_CACHES).add(own);
  return (directory) => {
    // A cache with a tracked file in it is saved piece by piece. No piece may go, or it would come back in part.
    if (parentOf(directory) !== "" && rules.ignores(`${toText(parentOf(directory))}/`)) return false;
    const { ignored, unignored } = rules.test(`${toText(directory)}/`);
    return ignored || (!unignored && hasCacheTag(view, directory));
  };
}
