import { lstat, mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Worktrees } from "../api.ts";
import { errnoOf, hasCode, WorktreeError } from "../errors.ts";
import { describeLosses, type PreservedWorktree, type Worktree } from "../protocol/index.ts";
import type { Call } from "./method.ts";
import type { SessionPlace } from "./session-host.ts";

/**
 * The base may lack the workspace's folder, or have a link in its place.
 * Following that link would start the session outside its checkout.
 */
async function enterFolder(checkout: string, subdirectory: string): Promise<string> {
  let folder = checkout;
  for (const part of subdirectory.split(/[\\/]/).filter(Boolean)) {
    folder = join(folder, part);
    await mkdir(folder).catch((error) => {
      if (errnoOf(error) !== "EEXIST") throw error;
    });
    if ((await lstat(folder)).isDirectory()) continue;
    throw new WorktreeError(
      "invalid-base",
      `The session should run in ${subdirectory}, but ${folder} is a link or a file.`,
      "Use a base in which it is a folder.",
    );
  }
  return folder;
}

export async function placeIn(
  { id, branch, repoRoot, path }: Worktree,
  workspace: string,
  subdirectory: string,
): Promise<SessionPlace> {
  return { workspace, cwd: await enterFolder(path, subdirectory), worktree: { id, branch, repoRoot } };
}

export interface CheckoutRequest {
  key: string;
  workspace: string;
  name?: string;
  baseRef?: string;
}

/** Makes a session's worktree and has `storePlace` store its place. If either fails, no checkout stays. */
export async function checkOut(
  worktrees: Worktrees,
  { key, workspace, name, baseRef }: CheckoutRequest,
  call: Call,
  storePlace: (place: SessionPlace) => Promise<void>,
): Promise<{ worktree: Worktree; place: SessionPlace }> {
  const { checkoutRoot, subdirectory } = await worktrees.locate({ path: workspace });
  const worktree = await worktrees.create({
    repoRoot: checkoutRoot,
    name,
    baseRef,
    owner: { kind: "session", id: key },
    runSetup: call.admin,
    ...call.options,
  });
  call.warn("checkout", worktree.warnings);
  try {
    const place = await placeIn(worktree, workspace, subdirectory);
    await storePlace(place);
    return { worktree, place };
  } catch (error) {
    await discard(worktrees, key, worktree, call);
    throw error;
  }
}

/** Snapshots and removes a session's checkout, dirty or not. Says why when it has to stay. */
export async function discard(
  worktrees: Worktrees,
  key: string,
  { id, branch, path }: Pick<Worktree, "id" | "branch" | "path">,
  call: Call,
): Promise<PreservedWorktree | undefined> {
  const preserved = (reason: PreservedWorktree["reason"]) => ({ id, branch, path, reason });
  try {
    // This cannot be cancelled: the session is gone by now, so a client that leaves must not strand its checkout.
    const { removed, warnings, discarded } = await worktrees.remove({
      id,
      owner: { kind: "session", id: key },
      runTeardown: call.admin,
      onProgress: call.options.onProgress,
    });
    call.warn("snapshot", [...warnings, ...describeLosses({ discarded })]);
    return removed ? undefined : preserved("snapshot-failed");
  } catch (error) {
    if (hasCode(error, "not-found")) return undefined;
    const known = (["owner-mismatch", "busy", "foreign-lock", "snapshot-failed"] as const).find((code) =>
      hasCode(error, code),
    );
    return preserved(known ?? "cleanup-failed");
  }
}
