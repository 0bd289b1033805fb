// Moving a checkout from an operation's scratch directory to its own path.

import { mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Context } from "../context.ts";
import { treeIn } from "../directories.ts";
import { errnoOf } from "../errors.ts";
import { matchGitFile, pointAtCheckout } from "../git/registration.ts";
import { pathIsTaken } from "../inspect/obstacles.ts";
import { exists, statOf, succeeds } from "../system/files.ts";
import { moveEntry } from "../system/trees.ts";
import { firstFreeName } from "./names.ts";
import type { Operation } from "./operation.ts";

const MKDIR_ATTEMPTS = 5;

/** An empty directory is no obstacle, since a rename replaces it. */
function isTaken(path: string): boolean {
  const stats = statOf(path);
  return stats !== undefined && (!stats.isDirectory() || readdirSync(path).length > 0);
}

export function requireVacant(path: string): void {
  if (isTaken(path)) throw pathIsTaken(path);
}

/** The checkout appears at its path in one step, with its `.git` file already inside. */
export function moveIntoPlace({ row, intent }: Operation): void {
  matchGitFile(treeIn(intent.scratchDir), row);
  for (let attempt = 1; ; attempt++) {
    mkdirSync(dirname(row.path), { recursive: true });
    try {
      moveEntry(treeIn(intent.scratchDir), row.path);
      return;
    } catch (error) {
      requireVacant(row.path);
      // Another process may have just deleted the empty parent.
      if (errnoOf(error) !== "ENOENT" || attempt === MKDIR_ATTEMPTS) throw error;
    }
  }
}

/** Moves back a checkout that holds someone's work. That must not be refused, so a taken path gets a suffix. */
export function moveBackIntoPlace(ctx: Context, operation: Operation): void {
  if (!exists(treeIn(operation.intent.scratchDir))) return;
  const wanted = operation.row.path;
  if (isTaken(wanted)) {
    const path = firstFreeName(
      wanted,
      (other) => exists(other) || ctx.registry.records.atPath(other).length > 0,
    );
    operation.changeRow({ path });
    ctx.warnings.push(`Something else wrote to ${wanted}, so the worktree is now at ${path}.`);
  }
  if (exists(operation.row.gitDir)) pointAtCheckout(operation.row);
  moveIntoPlace(operation);
}

export function removeIfEmpty(directory: string): void {
  succeeds(() => rmdirSync(directory));
}
