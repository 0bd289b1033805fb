// Taking a checkpoint of a checkout in which processes may be at work. Nothing in it or in its repository is written.
// 1. Examine it, as a removal does. What a removal would set aside stays where it is, and is not saved.
// 2. Put the checkpoint on record without a number, so that what a crash leaves of it can be found.
// 3. Save the checkout, as save.ts describes, and give the checkpoint its number.
// 4. Delete older ones, if there are now too many.

import { createHash, randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { withClaim } from "../capacity/claim.ts";
import { type Context, worktreeGit } from "../context.ts";
import { withTemporary } from "../directories.ts";
import { errnoOf, hasCode } from "../errors.ts";
import { writeCommits } from "../git/objects.ts";
import type { Checkpoint } from "../protocol/checkpoints.ts";
import type { CheckpointRecord } from "../registry/checkpoints.ts";
import type { Row } from "../registry/records.ts";
import type { BytePath } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { addPack, findLastingTips } from "./checkpoint-packs.ts";
import {
  type CheckpointManifest,
  checkpointDirectoryOf,
  checkpointObjectsOf,
  newObjectsOf,
} from "./checkpoints.ts";
import { countChangedFiles } from "./commit.ts";
import type { Examination } from "./examine.ts";
import { examineLive } from "./examine-live.ts";
import { withFate } from "./inventory.ts";
import { bytesOf, type Item } from "./item.ts";
import { CONVERTED_INTO_CHECKPOINT } from "./overflow.ts";
import { deleteUnfinishedCheckpoints, pruneCheckpoints } from "./prune-checkpoints.ts";
import { type Saving, saveExamined } from "./save.ts";

/** A read fails if a process deletes or shortens the file at that moment, and so is tried again. */
const ATTEMPTS = 5;

export interface CheckpointOrder extends Pick<Checkpoint, "cause" | "message"> {
  /** Gives the latest checkpoint if nothing has changed since. */
  ifChanged?: boolean;
  /** The checkpoint that a rewind is about to go to. Its directories are saved even if they are ignored now. */
  rewindsTo?: CheckpointRecord;
}

export interface Taken {
  record: CheckpointRecord;
  isNew: boolean;
  notSaved: Item[];
}

/** What step 1 has found. */
interface Found {
  examination: Examination;
  capturedAt: number;
  signature: string;
}

/** A log that git ignores is no reason for a checkpoint, since a server adds to it all the time. */
function signatureOf({ head, branch, index, inventory, privateState }: Examination): string {
  const files = [...inventory.items.values()]
    .filter(({ fate, path }) => !(fate === "keep" && path.endsWith(".log")))
    .map(({ path, fate, mode, size, ctimeMs }) =>
      fate === "commit" || fate === "keep" ? `${path} ${size} ${ctimeMs}` : `${path} ${fate} ${mode}`,
    );
  const state = [head, branch.tip, index, privateState.operation, files.sort()];
  return createHash("sha256").update(JSON.stringify(state)).digest("hex");
}

async function examine(ctx: Context, row: Row, order: CheckpointOrder, temporary: string): Promise<Found> {
  const directory = checkpointDirectoryOf(row);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const enter = new Set<BytePath>();
  for (const { location, path } of order.rewindsTo
    ? ctx.registry.saved.entries(order.rewindsTo, "directory")
    : [])
    if (location === "tree") enter.add(path);
  const capturedAt = await awaitNextTick(directory);
  const examination = await examineLive(ctx, row, enter, temporary);
  return { examination, capturedAt, signature: signatureOf(examination) };
}

/** Steps 2 and 3. */
async function save(
  ctx: Context,
  row: Row,
  { cause, message, number }: CheckpointOrder & { number: number },
  { examination, capturedAt, signature }: Found,
  temporary: string,
): Promise<CheckpointRecord> {
  const { checkpoints, saved } = ctx.registry;
  const key = { id: randomUUID(), worktreeId: row.id };
  checkpoints.begin(key);
  let packBytes = 0;
  const lasting = findLastingTips(ctx, row);
  const saving: Saving = {
    row,
    key,
    view: new TreeView(row.path),
    reason: `checkpoint ${number}`,
    temporary,
    objectDir: newObjectsOf(row, key),
    converted: CONVERTED_INTO_CHECKPOINT,
    async pack(git, plans) {
      const commit = await writeCommits(git, ctx.now(), plans);
      packBytes = await addPack(ctx, row, saving.objectDir, commit, await lasting);
      return commit;
    },
  };
  const [{ manifest, hashed }] = await waitForAll([saveExamined(ctx, saving, examination), lasting]);
  const registryBytes = await saved.chunkBytes(key);
  const reader = worktreeGit(ctx, row).with({ alternateDirs: [checkpointObjectsOf(row)] });
  const record: CheckpointRecord = {
    ...key,
    number,
    createdAt: ctx.now(),
    cause,
    message,
    commit: manifest.commit,
    head: manifest.head,
    files: await countChangedFiles(reader, examination, hashed, manifest.commit),
    bytes: packBytes + registryBytes,
    registryBytes,
    signature,
  };
  const kept = withFate(examination.inventory, "keep");
  const stored: CheckpointManifest = { ...manifest, capturedAt, outsideGit: kept.map(({ path }) => path) };
  checkpoints.finish(record, JSON.stringify(stored));
  return record;
}

async function takeOnce(ctx: Context, row: Row, order: CheckpointOrder, temporary: string): Promise<Taken> {
  const found = await examine(ctx, row, order, temporary);
  const { inventory, privateState } = found.examination;
  const latest = ctx.registry.checkpoints.ofWorktree(row.id).at(-1);
  const record =
    order.ifChanged && latest?.signature === found.signature
      ? latest
      : await withClaim(ctx, "snapshot", async (claim) => {
          const items = [...inventory.items.values(), ...privateState.items];
          // The new objects are written once loose and once packed.
          await claim.require([
            [checkpointDirectoryOf(row), 2 * bytesOf(items, "commit")],
            [ctx.registry.path, bytesOf(items, "keep")],
          ]);
          return save(ctx, row, { ...order, number: (latest?.number ?? 0) + 1 }, found, temporary);
        });
  const notSaved = withFate(inventory, "aside");
  return { record, isNew: record !== latest, notSaved };
}

async function takeWithRetries(ctx: Context, row: Row, order: CheckpointOrder): Promise<Taken> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await withTemporary(ctx, (temporary) => takeOnce(ctx, row, order, temporary));
    } catch (error) {
      await deleteUnfinishedCheckpoints(ctx, row);
      const isPassing = hasCode(error, "git-failed") || ["ENOENT", "ENOTDIR"].includes(errnoOf(error) ?? "");
      if (attempt === ATTEMPTS || !isPassing) throw error;
    }
  }
}

/** The caller holds the worktree's lock, and has made sure that it has its checkout. */
export async function takeCheckpoint(ctx: Context, row: Row, order: CheckpointOrder): Promise<Taken> {
  await deleteUnfinishedCheckpoints(ctx, row);
  const taken = await takeWithRetries(ctx, row, order);
  if (!taken.isNew) return taken;
  await pruneCheckpoints(ctx, row, order.rewindsTo?.number).catch((error) => {
    if (!hasCode(error, "git-failed", "no-space")) throw error;
    ctx.warnings.push(`The space of old checkpoints could not be freed: ${error.message}`);
  });
  return taken;
}
