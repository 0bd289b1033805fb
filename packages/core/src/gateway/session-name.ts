// Choosing the name of a session's worktree: the one that was asked for, or else one made from its label.

import type { CreateInput } from "../api.ts";
import { hasCode } from "../errors.ts";
import { firstFreeName, stemOf } from "../lifecycle/names.ts";
import { type CheckoutResult, toName, type Worktree } from "../protocol/index.ts";
import type { SessionHost } from "./session-host.ts";

export type Naming = Pick<CreateInput, "name" | "ifExists" | "takeNameFrom">;

const MAX_TRIES = 20;

/** Whether it is the removed worktree of a session that has been deleted, and so has no more use for its name. */
async function isLeftOver(host: SessionHost, worktree: Worktree | undefined): Promise<boolean> {
  if (worktree?.status !== "removed" || worktree.ownerKind !== "session") return false;
  return (await host.get(worktree.ownerId ?? "")) === undefined;
}

/** `siblings` are the worktrees of the same repository. */
export async function createUnderName(
  host: SessionHost,
  { name, label = "" }: { name?: string; label?: string },
  siblings: Worktree[],
  create: (naming: Naming) => Promise<CheckoutResult>,
): Promise<CheckoutResult> {
  const holders = new Map(siblings.map((worktree) => [worktree.name, worktree]));
  const stem = name ?? stemOf(toName(label));
  if (stem === "") return create({});
  const holder = holders.get(stem);
  const takeNameFrom = (await isLeftOver(host, holder)) ? holder?.id : undefined;
  const takeOver = { name: stem, ifExists: "fresh", takeNameFrom } as const;
  if (name !== undefined) return create(takeNameFrom ? takeOver : { name });

  // Only a create can tell whether a branch, a path or another process has a name.
  const taken = new Set(holders.keys());
  if (takeNameFrom) taken.delete(stem);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const numbered = firstFreeName(stem, (candidate) => taken.has(candidate));
    try {
      return await create(
        takeNameFrom && numbered === stem ? takeOver : { name: numbered, ifExists: "refuse" },
      );
    } catch (error) {
      if (!hasCode(error, "name-in-use", "owner-mismatch", "branch-exists", "path-exists")) throw error;
      taken.add(numbered);
    }
  }
  return create({});
}
