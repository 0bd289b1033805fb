import * as z from "zod/mini";
import { adoptParamsSchema, adoptResultSchema } from "./adoption.ts";
import {
  checkpointResultSchema,
  checkpointSchema,
  forkResultSchema,
  rewindResultSchema,
} from "./checkpoints.ts";
import { startedCreateSchema } from "./creates.ts";
import { diffParamsSchema, diffSchema } from "./diff.ts";
import { type Scope, textSchema } from "./gateway-frames.ts";
import {
  nameSchema,
  type sessionMethods,
  type suggestionEventSchema,
  type suggestionMethods,
} from "./gateway-sessions.ts";
import { cleanupLimitsSchema, detailsSchema, usageSchema } from "./inspection.ts";
import { landParamsSchema, landResultSchema } from "./landing.ts";
import { recordSchema, worktreeSchema } from "./record.ts";
import {
  branchesResultSchema,
  checkoutResultSchema,
  cleanupChoiceSchema,
  gcResultSchema,
  progressSchema,
  purgeResultSchema,
  removalPlanSchema,
  removeResultSchema,
  setupResultSchema,
} from "./results.ts";
import { listedWorktreeSchema } from "./state.ts";

export interface MethodSpec {
  scope: Scope;
  /** The schema refuses an unknown key. */
  params: z.ZodMiniType;
  result: z.ZodMiniType;
}

const noParams = z.strictObject({});
const targetParams = z.strictObject({ id: textSchema });
const removalParams = z.extend(targetParams, { force: z.optional(z.boolean()) });
const limitsParams = z.partial(z.strictObject(cleanupLimitsSchema.shape));

const branchesParams = z.strictObject({
  repoRoot: textSchema,
  includeRepositoryStatus: z.optional(z.boolean()),
});
const createParams = z.strictObject({
  repoRoot: textSchema,
  name: z.optional(nameSchema),
  baseRef: z.optional(textSchema),
  branch: z.optional(textSchema),
  pr: z.optional(z.int().check(z.gte(1))),
  sourceProfiles: z.optional(z.array(textSchema)),
  ifExists: z.optional(z.enum(["reuse", "refuse", "fresh"])),
});
const forkParams = z.strictObject({
  source: textSchema,
  count: z.optional(z.int()),
  name: z.optional(nameSchema),
});

/** An agent's configured workspace. */
export const workspaceSchema = z.object({ agentId: z.string(), path: z.string() });
export type AgentWorkspace = z.infer<typeof workspaceSchema>;

/** The first six give exactly stock OpenClaw's results, which allow no extra keys. What we add is in the others. */
export const worktreeMethods = {
  "worktrees.list": {
    scope: "operator.read",
    params: noParams,
    result: z.object({ worktrees: z.array(recordSchema) }),
  },
  /** Needs `operator.admin` outside the agent workspaces. */
  "worktrees.branches": {
    scope: "operator.write",
    params: branchesParams,
    result: z.omit(branchesResultSchema, { branchPrefix: true }),
  },
  "worktrees.create": { scope: "operator.admin", params: createParams, result: recordSchema },
  /** A failed snapshot is an answer, not an error: `removed: false` with `snapshotError`. */
  "worktrees.remove": {
    scope: "operator.admin",
    params: removalParams,
    result: z.pick(removeResultSchema, { removed: true, snapshotRef: true, snapshotError: true }),
  },
  "worktrees.restore": { scope: "operator.admin", params: targetParams, result: recordSchema },
  /** A pass that defers or fails anything answers `UNAVAILABLE`, with its `GcResult` in `details`. */
  "worktrees.gc": {
    scope: "operator.admin",
    params: noParams,
    result: z.pick(gcResultSchema, { removed: true, orphansDeleted: true, snapshotsPruned: true }),
  },

  /** Like `worktrees.branches`, but with tags, every remote branch, and the prefix of a new branch. */
  "worktrees.bases": { scope: "operator.write", params: branchesParams, result: branchesResultSchema },
  /** A create whose result also says whether it made, reused or restored the worktree. */
  "worktrees.checkout": { scope: "operator.admin", params: createParams, result: checkoutResultSchema },
  /** The default agent's workspace comes first. */
  "worktrees.overview": {
    scope: "operator.read",
    params: z.strictObject({ includeCreating: z.optional(z.boolean()) }),
    result: z.object({ worktrees: z.array(listedWorktreeSchema), workspaces: z.array(workspaceSchema) }),
  },
  "worktrees.details": {
    scope: "operator.read",
    params: z.strictObject({ ids: z.optional(z.array(textSchema)) }),
    result: z.object({ details: z.array(detailsSchema) }),
  },
  "worktrees.diff": { scope: "operator.read", params: diffParamsSchema, result: diffSchema },
  /** It runs the repository's hooks. A conflict is an answer, not an error: `landed: false` with `conflicts`. */
  "worktrees.land": { scope: "operator.admin", params: landParamsSchema, result: landResultSchema },
  /** With `force`: what is lost if the snapshot fails. */
  "worktrees.removal.preview": { scope: "operator.read", params: removalParams, result: removalPlanSchema },
  /** A removal that is refused with `changed` unless the preview that gave `planId` still holds. */
  "worktrees.removal.confirm": {
    scope: "operator.admin",
    params: z.extend(removalParams, { planId: textSchema }),
    result: removeResultSchema,
  },
  /** The worktrees that are merged, clean and free to be removed. */
  "worktrees.removal.merged": {
    scope: "operator.read",
    params: noParams,
    result: z.object({ worktrees: z.array(worktreeSchema) }),
  },
  "worktrees.adopt": { scope: "operator.admin", params: adoptParamsSchema, result: adoptResultSchema },
  /** A restore that also stages again what was staged. */
  "worktrees.removal.undo": { scope: "operator.admin", params: targetParams, result: recordSchema },
  /** Runs the setup script again. */
  "worktrees.setup": { scope: "operator.admin", params: targetParams, result: setupResultSchema },
  /** Deletes a removed worktree's snapshot for good. */
  "worktrees.purge": {
    scope: "operator.admin",
    params: z.extend(targetParams, { removedAt: z.optional(z.number()) }),
    result: purgeResultSchema,
  },
  /** A limit that is given is tried out, and not saved. */
  "worktrees.cleanup.preview": { scope: "operator.read", params: limitsParams, result: gcResultSchema },
  /** A cleanup that touches only the worktrees that it is given. */
  "worktrees.cleanup.confirm": {
    scope: "operator.admin",
    params: cleanupChoiceSchema,
    result: gcResultSchema,
  },
  "worktrees.checkpoint": {
    scope: "operator.admin",
    params: z.extend(targetParams, { message: z.optional(z.string()) }),
    result: checkpointResultSchema,
  },
  "worktrees.checkpoints": {
    scope: "operator.read",
    params: targetParams,
    result: z.object({ checkpoints: z.array(checkpointSchema) }),
  },
  "worktrees.rewind": {
    scope: "operator.admin",
    params: z.extend(targetParams, { number: z.int() }),
    result: rewindResultSchema,
  },
  /** `source` is a worktree, or the absolute path of a folder in any checkout. */
  "worktrees.fork": { scope: "operator.admin", params: forkParams, result: forkResultSchema },
  "worktrees.cleanup.get": {
    scope: "operator.read",
    params: noParams,
    result: z.object({ limits: cleanupLimitsSchema, usage: usageSchema }),
  },
  /** A limit that is left out stays as it is. */
  "worktrees.cleanup.set": {
    scope: "operator.admin",
    params: limitsParams,
    result: z.object({ limits: cleanupLimitsSchema }),
  },
} as const satisfies Record<string, MethodSpec>;

const createsResult = z.object({ creates: z.array(startedCreateSchema) });

/** Creates that outlive their connection. Even the list needs `operator.admin`, since a script's output can be private. */
export const createMethods = {
  /** Answers once the name is reserved. A name in use is refused. */
  "worktrees.creates.start": {
    scope: "operator.admin",
    params: z.omit(createParams, { ifExists: true }),
    result: startedCreateSchema,
  },
  /** Answers once the first fork has its name. One entry stands for all of the forks. */
  "worktrees.creates.fork": { scope: "operator.admin", params: forkParams, result: startedCreateSchema },
  "worktrees.creates.list": { scope: "operator.admin", params: noParams, result: createsResult },
  /** Cancels a create that is under way, and forgets one that has ended. Answers with those that are left. */
  "worktrees.creates.dismiss": { scope: "operator.admin", params: targetParams, result: createsResult },
} as const satisfies Record<string, MethodSpec>;

export type MethodSpecs = typeof worktreeMethods &
  typeof createMethods &
  typeof sessionMethods &
  typeof suggestionMethods;
export type MethodName = keyof MethodSpecs;
export type MethodParams<M extends MethodName> = z.infer<MethodSpecs[M]["params"]>;
export type MethodResult<M extends MethodName> = z.infer<MethodSpecs[M]["result"]>;

export const progressEventSchema = z.object({
  method: z.string(),
  /** The params of the call, less a session's first `message`. */
  params: z.record(z.string(), z.unknown()),
  progress: progressSchema,
  /** The message is a warning about a call that succeeded. Stock OpenClaw's results have no field for one. */
  warning: z.optional(z.boolean()),
});

export interface EventPayloads {
  /**
   * A record, a run or the settings changed, in any process. Every client with read scope gets this, and should ask
   * again.
   */
  "worktrees.changed": Record<string, never>;
  /** Only the client that made the call gets this, since a script's output can be private. */
  "worktrees.progress": z.infer<typeof progressEventSchema>;
  /** Every client with read scope gets this. */
  "task.suggestion": z.infer<typeof suggestionEventSchema>;
}
export type EventName = keyof EventPayloads;
export type GatewayEvent = { [E in EventName]: { event: E; payload: EventPayloads[E] } }[EventName];

/** A connection as its user sees it. `request` rejects with an error that has the fields of `ErrorShape`. */
export interface GatewayClient {
  request<M extends MethodName>(method: M, params: MethodParams<M>): Promise<MethodResult<M>>;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: GatewayEvent) => void): () => void;
}
