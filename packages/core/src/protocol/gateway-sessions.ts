import * as z from "zod/mini";
import { textSchema } from "./gateway-frames.ts";
import { NAME_PATTERN, NAME_RULE } from "./names.ts";

export const nameSchema = z.string().check(z.regex(NAME_PATTERN, NAME_RULE));

function words(maxLength: number): z.ZodMiniString<string> {
  return z.string().check(z.maxLength(maxLength), z.regex(/\S/, "It must not be blank."));
}

const sessionKeySchema = words(512);
const agentIdSchema = words(128);
const taskIdSchema = words(128);
const promptSchema = words(32_768);

export const preservedWorktreeSchema = z.object({
  id: z.string(),
  branch: z.string(),
  path: z.string(),
  reason: z.enum(["owner-mismatch", "busy", "foreign-lock", "snapshot-failed", "cleanup-failed"]),
});
export type PreservedWorktree = z.infer<typeof preservedWorktreeSchema>;

export const sessionMethods = {
  /** `cwd` and `execNode` need `operator.admin`. Params of the host's own, such as `model`, go to the host. */
  "sessions.create": {
    scope: "operator.write",
    params: z.looseObject({
      key: z.optional(sessionKeySchema),
      agentId: z.optional(agentIdSchema),
      label: z.optional(words(512)),
      message: z.optional(promptSchema),
      worktree: z.optional(z.boolean()),
      worktreeBaseRef: z.optional(textSchema),
      worktreeName: z.optional(nameSchema),
      worktreeSource: z.optional(z.literal("empty")),
      cwd: z.optional(words(4096)),
      execNode: z.optional(textSchema),
    }),
    result: z.object({
      ok: z.literal(true),
      key: z.string(),
      sessionId: z.string(),
      entry: z.record(z.string(), z.unknown()),
      runStarted: z.boolean(),
      /** Why `message` did not start a run. The session exists all the same. */
      runError: z.optional(z.object({ code: z.string(), message: z.string() })),
      worktree: z.optional(z.object({ id: z.string(), path: z.string(), branch: z.string() })),
    }),
  },
  /** Archiving saves and removes the session's worktree, and unarchiving restores it. */
  "sessions.patch": {
    scope: "operator.write",
    params: z.strictObject({
      key: sessionKeySchema,
      archived: z.boolean(),
      expectedSessionId: z.optional(textSchema),
    }),
    result: z.object({
      ok: z.literal(true),
      key: z.string(),
      entry: z.record(z.string(), z.unknown()),
      worktreePreserved: z.optional(preservedWorktreeSchema),
    }),
  },
  "sessions.delete": {
    scope: "operator.admin",
    params: z.strictObject({ key: sessionKeySchema }),
    result: z.object({
      ok: z.literal(true),
      key: z.string(),
      deleted: z.boolean(),
      archived: z.array(z.string()),
      worktreePreserved: z.optional(preservedWorktreeSchema),
    }),
  },
} as const;

/** What an agent gives to `spawn_task`. */
export const taskSchema = z.strictObject({
  title: words(60),
  prompt: promptSchema,
  tldr: words(1024),
  cwd: words(4096),
});

const proposalSchema = z.extend(taskSchema, {
  sessionKey: sessionKeySchema,
  agentId: z.optional(agentIdSchema),
});

export const suggestionSchema = z.extend(proposalSchema, { id: taskIdSchema, createdAt: z.number() });
export type TaskSuggestion = z.infer<typeof suggestionSchema>;

export const suggestionEventSchema = z.discriminatedUnion("action", [
  z.object({ action: z.literal("created"), suggestion: suggestionSchema }),
  z.object({
    action: z.literal("resolved"),
    taskId: z.string(),
    resolution: z.enum(["dismissed", "accepted", "expired"]),
  }),
]);

export const suggestionMethods = {
  "taskSuggestions.list": {
    scope: "operator.read",
    params: z.strictObject({ sessionKey: z.optional(sessionKeySchema), agentId: z.optional(agentIdSchema) }),
    result: z.object({ suggestions: z.array(suggestionSchema) }),
  },
  "taskSuggestions.create": {
    scope: "operator.write",
    params: proposalSchema,
    result: z.object({ taskId: z.string(), suggestion: suggestionSchema }),
  },
  /** `cwd` names the repository when the suggested folder is not in one. */
  "taskSuggestions.accept": {
    scope: "operator.admin",
    params: z.strictObject({
      taskId: taskIdSchema,
      mode: z.optional(z.literal("worktree")),
      cwd: z.optional(words(4096)),
    }),
    result: z.object({ taskId: z.string(), key: z.string() }),
  },
  "taskSuggestions.dismiss": {
    scope: "operator.write",
    params: z.strictObject({ taskId: taskIdSchema, reason: z.optional(z.string().check(z.maxLength(1024))) }),
    result: z.object({ taskId: z.string(), dismissed: z.boolean() }),
  },
} as const;
