import { statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Worktree } from "@openclaw/worktrees-core";
import { isWorkerOf } from "./session-keys.ts";

export function isLive({ status }: Worktree): boolean {
  return status !== "removed";
}

export function holds({ path }: Worktree, folder: string): boolean {
  return (folder + sep).startsWith(path + sep);
}

/** The live worktrees of the card that this session works on. */
export function worktreesOfCard(all: Worktree[], key: string): Worktree[] {
  return all.filter(
    (one) => one.ownerKind === "workboard" && isLive(one) && isWorkerOf(key, one.ownerId ?? ""),
  );
}

/**
 * The worktree that a session runs in without owning it: the one around its folder, as for a fork or a subagent,
 * or else its card's. A worktree of someone else's may have taken the path of a removed one.
 */
export function borrowedWorktree(all: Worktree[], key: string, folder = ""): Worktree | undefined {
  const around = all.filter((one) => holds(one, folder));
  const restorable = around.find(
    ({ path }) => !statSync(join(path, ".git"), { throwIfNoEntry: false })?.isFile(),
  );
  return around.find(isLive) ?? restorable ?? worktreesOfCard(all, key)[0];
}
