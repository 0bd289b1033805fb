import { mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import { treeIn } from "../areas.ts";
import type { Context } from "../context.ts";
import { errnoOf } from "../errors.ts";
import { pointAtCheckout } from "../git/registration.ts";
import { pathIsTaken } from "../inspect/obstacles.ts";
import { exists, statOf } from "../system/files.ts";
import { moveEntry } from "../system/trees.ts";
import { firstFree } from "./names.ts";
import type { Operation } from "./operation.ts";

const MKDIR_ATTEMPTS = 5;

function isOccupied(path: string): boolean {
  const stats = statOf(path);
  return stats !== undefined && (!stats.isDirectory() || readdirSync(path).length > 0);
}

export function requireVacant(path: string): void {
  if (isOccupied(path)) throw pathIsTaken(path);
}

/** The checkout appears at its path in one step, with its `.git` file already inside. */
export function publish({ row, intent }: Operation): void {
  for (let attempt = 1; ; attempt++) {
    mkdirSync(dirname(row.path), { recursive: true });
    try {
      moveEntry(treeIn(intent.area), row.path);
      return;
    } catch (error) {
      requireVacant(row.path);
      // Another process may have just deleted the empty parent.
      if (errnoOf(error) !== "ENOENT" || attempt === MKDIR_ATTEMPTS) throw error;
    }
  }
}

/** Publishes a checkout that holds someone's work: if its path was taken meanwhile, under the next free one. */
export function putBack(ctx: Context, operation: Operation): void {
  const { row, intent } = operation;
  if (!exists(treeIn(intent.area))) return;
  if (isOccupied(row.path)) {
    const path = firstFree(
      row.path,
      (other) => exists(other) || ctx.registry.records.atPath(other).length > 0,
    );
    ctx.warnings.push(`Something else wrote to ${row.path}, so the worktree is now at ${path}.`);
    ctx.registry.records.update(row, { path });
  }
  if (exists(row.gitDir)) pointAtCheckout(row);
  publish(operation);
}

export function removeIfEmpty(directory: string): void {
  try {
    rmdirSync(directory);
  } catch {
    // It is in use, or already gone.
  }
}
