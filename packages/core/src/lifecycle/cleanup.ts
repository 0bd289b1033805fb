import { sweep } from "../areas.ts";
import { dropPrepared, endStaleWatches } from "../checkout/prepared.ts";
import { RETENTION_MS, TEMPLATE_UNUSED_MS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import { requireRoot, requireSource } from "../inspect/source.ts";
import type { GcResult } from "../protocol/results.ts";
import { CleanupPass } from "./cleanup-pass.ts";
import { evict } from "./evict.ts";
import { newOperation, record } from "./operation.ts";
import { perform, recover } from "./recovery.ts";
import { preparationLock } from "./warm.ts";

export async function cleanup(ctx: Context, dryRun = false): Promise<GcResult> {
  const pass = new CleanupPass(ctx, dryRun);
  if (!dryRun) await finishInterrupted(ctx, pass);
  await expireSnapshots(ctx, pass);
  await evict(ctx, pass);
  await retireTemplates(ctx, pass);
  if (!dryRun) await freeSpace(ctx, pass);
  return pass.finish();
}

async function finishInterrupted(ctx: Context, pass: CleanupPass): Promise<void> {
  await ctx.registry.leases.dropDead();
  for (const id of ctx.registry.journal.open()) {
    await pass.ifUnlocked("recovery", id, async () => {
      if (await recover(ctx, id)) pass.result.orphansDeleted++;
    });
  }
}

async function expireSnapshots(ctx: Context, pass: CleanupPass): Promise<void> {
  const { records } = ctx.registry;
  for (const { id, removedAt } of records.removedBefore(ctx.now() - RETENTION_MS)) {
    await pass.ifUnlocked("retention", id, async () => {
      const row = records.get(id);
      if (!row || row.removedAt !== removedAt || ctx.registry.journal.get(id)) return;
      requireSource(ctx, row);
      requireRoot(ctx, row);
      if (!pass.dryRun) {
        const operation = newOperation(row, "expire");
        await perform(ctx, operation, async () =>
          record(ctx, operation, { step: "committed" }, () => records.update(row, { state: "dropped" })),
        );
      }
      pass.result.snapshotsPruned++;
      pass.result.actions.push({ id, name: row.name, reason: "expired" });
    });
  }
}

async function retireTemplates(ctx: Context, pass: CleanupPass): Promise<void> {
  const { sources } = ctx.registry;
  endStaleWatches(ctx);
  for (const source of sources.all()) {
    if (ctx.settings.worktreeAcceleration && ctx.now() - source.lastUsedAt <= TEMPLATE_UNUSED_MS) continue;
    await pass.ifUnlocked("templates", preparationLock(source), async () => {
      const roles = (["template", "spare"] as const).filter((role) => sources.prepared(source, role));
      if (roles.length > 0) pass.result.templatesRetired++;
      if (pass.dryRun) return;
      for (const role of roles) dropPrepared(ctx, source, role);
      sources.delete(source);
    });
  }
}

async function freeSpace(ctx: Context, pass: CleanupPass): Promise<void> {
  const { registry } = ctx;
  // A restore leaves its rows for later, so that they outlast a power cut just after it.
  for (const id of registry.saved.restored()) {
    await pass.ifUnlocked("retention", id, async () => {
      if (registry.records.get(id)?.state === "live" && !registry.journal.get(id))
        await registry.saved.deleteSnapshot(id);
    });
  }
  pass.result.orphansDeleted += await sweep(ctx, (error) => pass.note("deletion", undefined, error));
  for (const pace = registry.pacer(ctx.signal); registry.shrink(); ) await pace();
}
