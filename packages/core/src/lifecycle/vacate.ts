import type { RemoveInput } from "../api.ts";
import type { Context } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { findTeardown, requireNoOccupants, requireReleased } from "../inspect/obstacles.ts";
import { hasCheckout } from "../inspect/record.ts";
import { findOutsideObstacle } from "../inspect/removal-plan.ts";
import { warnOfUnusableScript } from "../provision/script-file.ts";
import { runScript, wasStartedBySetup } from "../provision/scripts.ts";
import { sourceOf } from "../provision/source.ts";
import type { Row } from "../registry/records.ts";
import { describeOccupant, stopOccupants } from "../system/occupants.ts";

/**
 * Runs the teardown script, and fails unless the worktree is then free to be removed. With `stop`, its
 * occupants are ended first, and their names are returned. Everything is checked before the script too, so
 * that it never tears down a checkout that then has to stay.
 */
export async function vacateWorktree(
  ctx: Context,
  row: Row,
  { stop, runTeardown = true }: Pick<RemoveInput, "stop" | "runTeardown">,
): Promise<string[]> {
  const stopped: string[] = [];
  async function requireFree({ beforeTeardown }: { beforeTeardown: boolean }): Promise<void> {
    await requireReleased(ctx, row);
    if (stop && hasCheckout(row)) {
      const search = { signal: ctx.signal, isExcused: beforeTeardown ? wasStartedBySetup : undefined };
      stopped.push(...(await stopOccupants(row.path, search)).map(describeOccupant));
    }
    await requireNoOccupants(ctx, row, { beforeTeardown });
  }
  const teardown = runTeardown && findTeardown(row);
  if (runTeardown && row.setup !== "denied") warnOfUnusableScript(ctx, sourceOf(row), "teardown");
  if (teardown) {
    const obstacle = await findOutsideObstacle(ctx, row);
    if (obstacle) throw obstacle;
    await requireFree({ beforeTeardown: true });
    await runScript(ctx, row, "teardown", teardown).catch((error) => {
      if (hasCode(error, "aborted")) throw error;
      ctx.warnings.push(messageOf(error));
    });
  }
  await requireFree({ beforeTeardown: false });
  return stopped;
}
