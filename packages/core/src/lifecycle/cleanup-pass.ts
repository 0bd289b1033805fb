import type { CleanupInput } from "../api.ts";
import { type Context, uninterruptible } from "../context.ts";
import { hasCode, messageOf, throwIfAborted } from "../errors.ts";
import { listDroppableCaches } from "../inspect/removal-plan.ts";
import { readCurrent } from "../inspect/source.ts";
import type { CleanupChoice, GcResult } from "../protocol/results.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { measureSnapshot } from "../snapshot/directory.ts";
import { dropCaches } from "../snapshot/drop-caches.ts";
import { readFollowed } from "./relocate.ts";

/** One run of cleanup: its result so far, and the rule that a failing item does not stop it. */
export class CleanupPass {
  readonly dryRun: boolean;
  readonly result: GcResult = {
    removed: [],
    orphansDeleted: 0,
    snapshotsPruned: 0,
    templatesRetired: 0,
    actions: [],
    cachesDropped: [],
    outcome: "completed",
    issues: [],
    issueCount: 0,
    protectedCount: 0,
    limitsSatisfied: true,
    unmetLimits: [],
    warnings: [],
  };
  readonly #ctx: Context;
  readonly #only: CleanupChoice | undefined;
  /** In a dry run, the bytes of the caches that it would have deleted by now, by snapshot. */
  readonly #foreseenCaches = new Map<string, number>();

  constructor(ctx: Context, { dryRun = false, only }: CleanupInput = {}) {
    this.#ctx = ctx;
    this.#only = only;
    this.dryRun = dryRun;
  }

  /** False for what the caller left out of `only`. */
  may(action: keyof CleanupChoice, id: string): boolean {
    return this.#only?.[action].includes(id) ?? true;
  }

  /** A worktree's row as it is now. A dry run does not put on record that its repository has moved. */
  readRow(id: string): Row | undefined {
    return (this.dryRun ? readCurrent : readFollowed)(this.#ctx, id);
  }

  /** An item that only has to wait, as for an unmounted volume, is `deferred` and not `failed`. */
  noteIssue(stage: string, id: string | undefined, error: unknown): void {
    if (hasCode(error, "aborted")) throw error;
    const outcome = hasCode(error, "source-unavailable", "busy", "moved") ? "deferred" : "failed";
    this.result.issues.push({ id, stage, outcome, reason: messageOf(error) });
  }

  /** Cleanup never waits for a lock: whatever is in use will still be there next time. */
  async ifUnlocked(stage: string, subject: string, work: () => Promise<void>): Promise<void> {
    const { registry, signal } = this.#ctx;
    throwIfAborted(signal);
    const token = await registry.leases.tryLock(subject);
    if (!token) return;
    try {
      await work();
    } catch (error) {
      this.noteIssue(stage, registry.records.get(subject)?.id, error);
    } finally {
      registry.leases.release(token);
    }
  }

  /** Deletes a snapshot's caches and names them in the result. Returns the bytes that this frees. */
  async dropCaches(snapshot: Snapshot): Promise<number> {
    const row = this.#ctx.registry.records.get(snapshot.worktreeId);
    if (!row || !this.may("dropCaches", row.id)) return 0;
    // A dry run deletes nothing, and so meets again what it has already dealt with.
    if (this.#foreseenCaches.has(snapshot.id) || this.#listForeseenExpiries().includes(row.id)) return 0;
    try {
      const { cacheBytes } = await measureSnapshot(this.#ctx, row, snapshot);
      const paths = await dropCaches(uninterruptible(this.#ctx), snapshot.id, { dryRun: this.dryRun });
      if (paths.length === 0) return 0;
      this.result.cachesDropped.push({ id: row.id, name: row.name, paths });
      if (this.dryRun) this.#foreseenCaches.set(snapshot.id, cacheBytes);
      return cacheBytes;
    } catch (error) {
      this.noteIssue("caches", row.id, error);
      return 0;
    }
  }

  /** In a dry run, names the caches of a worktree that it would first have removed, and so has no snapshot yet. */
  async foreseeCaches(row: Row): Promise<void> {
    const { cachesDropped } = this.result;
    if (cachesDropped.some(({ id }) => id === row.id)) return;
    await this.ifUnlocked("caches", row.id, async () => {
      const paths = await listDroppableCaches(this.#ctx, row);
      if (paths.length > 0) cachesDropped.push({ id: row.id, name: row.name, paths });
    });
  }

  /** In a dry run, the worktrees whose snapshots it would have deleted by now. */
  #listForeseenExpiries(): string[] {
    return this.result.actions
      .filter(({ reason }) => this.dryRun && reason === "expired")
      .map(({ id }) => id);
  }

  /** The bytes that snapshots still hold only because this is a dry run. */
  async measureForeseenDeletions(): Promise<number> {
    let bytes = [...this.#foreseenCaches.values()].reduce((sum, each) => sum + each, 0);
    for (const id of this.#listForeseenExpiries()) {
      const row = this.#ctx.registry.records.get(id);
      const snapshot = this.#ctx.registry.snapshots.restorable(id);
      if (row && snapshot) bytes += (await measureSnapshot(this.#ctx, row, snapshot)).keptBytes;
    }
    return bytes;
  }

  finish(): GcResult {
    const { issues } = this.result;
    const worst = issues.some(({ outcome }) => outcome === "failed") ? "partial" : "deferred";
    return {
      ...this.result,
      outcome: issues.length > 0 ? worst : "completed",
      issueCount: issues.length,
      warnings: this.#ctx.warnings,
    };
  }
}
