// The agent tools as a model sees them, and who is offered them. tools.ts carries them out.

import { MAX_CHECKPOINT_MESSAGE, nameSchema, textSchema } from "@openclaw/worktrees-core/protocol";
import * as z from "zod/mini";
import type { Tool, ToolContext } from "./plugin-api.ts";
import { agentOf } from "./session-keys.ts";

export const TOOL_SPECS = {
  worktree_create: {
    description:
      "Make a separate git branch and checkout of this session's repository, for a subtask. It starts from the " +
      "latest commit of your checkout, or from baseRef, and has none of your uncommitted changes. Work in the " +
      "path that is returned. The same name gives the same worktree again. It is saved and removed with the session.",
    args: z.strictObject({ name: z.optional(nameSchema), baseRef: z.optional(textSchema) }),
  },
  worktree_checkpoint: {
    description:
      "Save the files, index and HEAD of the worktree that you run in, so that the operator can rewind to this " +
      "moment. It changes nothing. Use it before a risky step. Give name for a worktree from worktree_create.",
    args: z.strictObject({
      message: z.optional(z.string().check(z.maxLength(MAX_CHECKPOINT_MESSAGE))),
      name: z.optional(nameSchema),
    }),
  },
} as const;
export type ToolName = keyof typeof TOOL_SPECS;
export const TOOL_NAMES = Object.keys(TOOL_SPECS) as ToolName[];

export function describeTool(name: ToolName): Omit<Tool, "execute"> {
  const { $schema: _, ...parameters } = z.toJSONSchema(TOOL_SPECS[name].args);
  return { name, description: TOOL_SPECS[name].description, parameters };
}

/** The tools act on the host, so a sandboxed agent gets none. One that must stay in its workspace gets no second one. */
export function isOffered(name: ToolName, { sessionKey = "", sandboxed, fsPolicy }: ToolContext): boolean {
  if (sandboxed || agentOf(sessionKey) === undefined) return false;
  return name !== "worktree_create" || !fsPolicy?.workspaceOnly;
}
