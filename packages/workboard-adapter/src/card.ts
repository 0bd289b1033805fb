import { isAbsolute } from "node:path";
import { parseOrExplain } from "@openclaw/worktrees-core/gateway";
import { hasScope, textSchema } from "@openclaw/worktrees-core/protocol";
import * as z from "zod/mini";
import { Refusal } from "./refusal.ts";

export const pathSchema = z
  .string()
  .check(z.refine((path) => isAbsolute(path) && !path.includes("\0"), "It must be an absolute path."));

const workspaceSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("worktree"),
    /** The source, or the checkout while there is one. */
    path: pathSchema,
    /** The base, or the worktree's branch while there is a checkout. */
    branch: z.optional(textSchema),
    sourcePath: z.optional(pathSchema),
    sourceBranch: z.optional(textSchema),
  }),
  z.object({ kind: z.literal("dir"), path: pathSchema }),
]);
export type CardWorkspace = z.infer<typeof workspaceSchema>;

const accessSchema = z.discriminatedUnion("unrestricted", [
  z.object({ unrestricted: z.literal(true) }),
  z.object({ unrestricted: z.literal(false), roots: z.array(pathSchema), writable: z.boolean() }),
]);
export type WorkspaceAccess = z.infer<typeof accessSchema>;

const automationSchema = z.looseObject({
  /** Stock OpenClaw's `scratch` says that the card has no folder of its own. */
  workspace: z.optional(
    z.discriminatedUnion("kind", [workspaceSchema, z.object({ kind: z.literal("scratch") })]),
  ),
  /** This is the access of whoever set the workspace, so that an admin who starts the card does not widen it. */
  workspaceAccess: z.optional(accessSchema),
});

const cardSchema = z.object({
  id: textSchema,
  agentId: z.optional(textSchema),
  metadata: z.optional(z.looseObject({ automation: z.optional(automationSchema) })),
});
export type Card = z.infer<typeof cardSchema>;

/** Checks the fields that we read, and gives a copy of the whole card, with the host's own. Throws a `Refusal`. */
export function parseCard(card: unknown): Card {
  const parsed = parseOrExplain(cardSchema, card);
  if ("value" in parsed) return { ...(card as object), ...parsed.value };
  throw new Refusal("invalid-card", `Correct the card. ${parsed.problem}`);
}

/**
 * Reads a card's workspace and never throws, since a card that was edited into a bad state during its run must
 * still release its worktree.
 */
export function workspaceOf(card: unknown): CardWorkspace | undefined {
  const workspace = cardSchema.safeParse(card).data?.metadata?.automation?.workspace;
  return workspace?.kind === "scratch" ? undefined : workspace;
}

/** What the card asked for, whatever has been written back since. */
export function sourceOf(workspace: CardWorkspace): { path: string; branch?: string } {
  if (workspace.kind === "dir") return { path: workspace.path };
  const { sourcePath, sourceBranch } = workspace;
  const { path, branch } = sourcePath === undefined ? workspace : { path: sourcePath, branch: sourceBranch };
  return branch === undefined ? { path } : { path, branch };
}

/** A Gateway client's access: the whole host for an admin, else the agent workspaces. */
export function accessFor(scopes: readonly string[], roots: readonly string[]): WorkspaceAccess {
  if (hasScope(scopes, "operator.admin")) return { unrestricted: true };
  return { unrestricted: false, roots: [...roots], writable: hasScope(scopes, "operator.write") };
}
