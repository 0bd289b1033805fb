import { lstat, realpath } from "node:fs/promises";
import { join } from "node:path";
import type { WorktreeError, Worktrees } from "@openclaw/worktrees-core";
import { realPathOf } from "@openclaw/worktrees-core/gateway";
import { type Card, sourceOf, type WorkspaceAccess, workspaceOf } from "./card.ts";
import type { WorkboardHost } from "./host.ts";
import { refuseUnless, refusingAs } from "./refusal.ts";
import { checkSandbox } from "./sandbox.ts";

export type BoundAccess = Extract<WorkspaceAccess, { unrestricted: false }>;

/** A subdirectory or a linked worktree keeps its git data outside the folder that the sandbox has. */
async function holdsItsRepository(worktrees: Worktrees, path: string): Promise<boolean> {
  const location = await worktrees.locate({ path }).catch((error: WorktreeError) => {
    if (error.code === "not-a-repository") return undefined;
    throw error;
  });
  const metadata = await lstat(join(path, ".git")).catch(() => undefined);
  if (!location) return metadata === undefined;
  return location.checkoutRoot === path && location.repoRoot === path && metadata?.isDirectory() === true;
}

/** The folder that the card names, or else its agent's workspace. */
export async function folderOf(host: WorkboardHost, card: Card): Promise<string> {
  const workspace = workspaceOf(card);
  const path = workspace ? sourceOf(workspace).path : await host.agentWorkspace(card);
  refuseUnless(
    path,
    "not-agent-workspace",
    "Neither the card nor its agent has a workspace. Give the card one.",
  );
  return path;
}

/** Returns the real path in which a workspace-bound card may run, or throws a `Refusal`. */
export function checkBound(
  worktrees: Worktrees,
  host: WorkboardHost,
  card: Card,
  limits: BoundAccess[],
): Promise<string> {
  return refusingAs("sandbox-unknown", async () => {
    const asked = await folderOf(host, card);
    // A missing folder gets the same answer as a foreign one, so the answer tells nothing about the host.
    const path = await realpath(asked).catch(() => undefined);
    const outside = `${asked} is not an allowed workspace. Name one, or have an admin set and start the card.`;
    refuseUnless(path, "outside-allowed-roots", outside);
    for (const { writable, roots } of limits) {
      refuseUnless(writable, "access-read-only", "Setting and starting a card both need write access.");
      refuseUnless(
        (await Promise.all(roots.map(realPathOf))).includes(path),
        "outside-allowed-roots",
        outside,
      );
    }
    const workspace = await host.agentWorkspace(card);
    refuseUnless(
      workspace !== undefined && (await realPathOf(workspace)) === path,
      "not-agent-workspace",
      `${asked} is not the target agent's workspace. Assign the card to the agent that has it.`,
    );
    refuseUnless(
      await holdsItsRepository(worktrees, path),
      "not-repository-root",
      `${asked} must be the root of its repository, with .git as a real folder.`,
    );
    refuseUnless(
      host.sandbox ?? host.requireSandbox,
      "sandbox-unknown",
      "This host has no sandboxes. Have an admin start the card.",
    );
    await host.requireSandbox?.(card, path);
    if (host.sandbox) await checkSandbox(await host.sandbox(card), path);
    return path;
  });
}
