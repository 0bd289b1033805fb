// Running setup in a worktree that is already live. A failure leaves the checkout as it is, since it may hold work.

import type { SetupInput } from "../api.ts";
import { estimateSetup } from "../capacity/budget.ts";
import { withClaim } from "../capacity/claim.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { requireCheckout } from "../inspect/obstacles.ts";
import { isSetupUnfinished, toWorktree } from "../inspect/record.ts";
import type { SetupResult } from "../protocol/results.ts";
import { shortId } from "../protocol/words.ts";
import { findScript, findUnusableScript, scriptPath } from "../provision/script-file.ts";
import { runScript } from "../provision/scripts.ts";
import { sourceOf } from "../provision/source.ts";
import type { Row } from "../registry/records.ts";
import { withNamedWorktree } from "./recovery.ts";
import { repairRegistration } from "./repair.ts";

/** Until the script has succeeded the row says that setup is unfinished, so that a kill leaves it true. */
async function runSetupScript(ctx: Context, row: Row, script: string): Promise<Row> {
  const { records } = ctx.registry;
  await withClaim(ctx, "checkout", async (claim) => {
    await claim.require([[row.path, await estimateSetup(ctx, sourceOf(row), row.root)]]);
    if (!isSetupUnfinished(row)) records.update(row, { setup: "unfinished" });
    await runScript(ctx, row, "setup", script);
  });
  return records.update(row, { setup: "done", lastActiveAt: ctx.now() });
}

export function setUp(ctx: Context, { id }: SetupInput): Promise<SetupResult> {
  return withNamedWorktree(ctx, id, async (row) => {
    requireCheckout(row);
    await repairRegistration(ctx, row);
    const source = sourceOf(row);
    const script = findScript(source, "setup");
    if (script) return { ...toWorktree(await runSetupScript(ctx, row, script)), warnings: ctx.warnings };

    const missing = `There is no setup script at ${scriptPath(source, "setup")}`;
    const fault = findUnusableScript(source, "setup");
    if (fault) throw fault;
    if (!isSetupUnfinished(row))
      throw new WorktreeError("setup-failed", `${missing}.`, "Write one, or run: openclaw-worktrees init");
    ctx.warnings.push(`${missing} any more, so nothing ran, and ${row.name} now counts as set up.`);
    return { ...toWorktree(ctx.registry.records.update(row, { setup: "done" })), warnings: ctx.warnings };
  });
}

/** A pull request's worktree is set up only when the user asks, having read its changes. */
export function warnOfWithheldSetup(ctx: Context, row: Row): void {
  if (!findScript(sourceOf(row), "setup")) return;
  ctx.warnings.push(
    `Setup did not run, since it may run the pull request's code. If you trust that, run: openclaw-worktrees setup ${shortId(row.id)}`,
  );
}

/**
 * For a call that hands over a worktree which was there before: says so if its setup is still unfinished. With
 * `mayResume`, a setup that a crash cut short in the create is run instead. `before` is the row as the call found it.
 */
export async function settleSetup<Result extends { setupUnfinished?: boolean }>(
  ctx: Context,
  before: Row,
  result: Result,
  { mayResume = false } = {},
): Promise<Result> {
  const row = isSetupUnfinished(before) ? ctx.registry.records.get(before.id) : undefined;
  if (!row || !isSetupUnfinished(row)) return result;
  const script = mayResume && row.setup === "pending" && findScript(sourceOf(row), "setup");
  if (script) {
    await runSetupScript(ctx, row, script);
    return { ...result, setupUnfinished: undefined };
  }
  ctx.warnings.push(
    `The setup of ${row.name} did not finish. To run it again: openclaw-worktrees setup ${shortId(row.id)}`,
  );
  return result;
}
