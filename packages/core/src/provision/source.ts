import { join } from "node:path";
import type { Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";

/**
 * The checkout that has a worktree's scripts and the files to provision: the one that it was created from, or the
 * repository's main checkout once that one has gone.
 */
export function sourceOf({ sourceRoot, repoRoot }: Pick<Row, "sourceRoot" | "repoRoot">): string {
  return exists(join(sourceRoot, ".git")) ? sourceRoot : repoRoot;
}
