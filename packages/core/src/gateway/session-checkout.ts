import { lstat, mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Worktrees } from "../api.ts";
import { errnoOf, hasCode, WorktreeError } from "../errors.ts";
import {
  type CheckoutResult,
  describeLosses,
  type PreservedWorktree,
  type Worktree,
} from "../protocol/index.ts";
import type { Call } from "./method.ts";
import type { SessionEntry, SessionHost, SessionPlace } from "./session-host.ts";
import { createUnderName, type Naming } from "./session-name.ts";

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

export interface CheckoutRequest
  extends Pick<SessionEntry, "key" | "workspace" | "label" | "worktreeSource"> {
  name?: string;
  baseRef?: string;
}

async function createFor(
  worktrees: Worktrees,
  host: SessionHost,
  request: CheckoutRequest,
  call: Call,
): Promise<{ worktree: CheckoutResult; subdirectory: string }> {
  const input = { owner: { kind: "session", id: request.key } as const, ...call.options };
  if (request.worktreeSource === "empty") {
    const create = ({ name }: Naming) => worktrees.createEmpty({ ...input, name });
    return { worktree: await createUnderName(host, request, [], create), subdirectory: "" };
  }
  const { checkoutRoot, repoRoot, subdirectory } = await worktrees.locate({ path: request.workspace });
  const siblings = (await worktrees.list()).filter((worktree) => worktree.repoRoot === repoRoot);
  const source = { repoRoot: checkoutRoot, baseRef: request.baseRef, runSetup: call.admin };
  const create = (naming: Naming) => worktrees.create({ ...input, ...source, ...naming });
  return { worktree: await createUnderName(host, request, siblings, create), subdirectory };
}

/** Makes a session's worktree and has `storePlace` store its place. If either fails, no checkout stays. */
export async function checkOut(
  worktrees: Worktrees,
  host: SessionHost,
  request: CheckoutRequest,
  call: Call,
  storePlace: (place: SessionPlace) => Promise<void>,
): Promise<{ worktree: Worktree; place: SessionPlace }> {
  const { worktree, subdirectory } = await createFor(worktrees, host, request, call);
  call.warn("checkout", worktree.warnings);
  try {
    const place = await placeIn(worktree, request.workspace, subdirectory);
    await storePlace(place);
    return { worktree, place };
  } catch (error) {
    await discardCheckout(worktrees, request.key, worktree, call);
    throw error;
  }
}

/** Discards the live worktrees that a session owns: its own, and any that it made for subtasks. */
export async function discardOwned(
  worktrees: Worktrees,
  key: string,
  call: Call,
  exceptId?: string,
): Promise<PreservedWorktree[]> {
  const preserved: PreservedWorktree[] = [];
  for (const worktree of await liveWorktreesOf(worktrees, key)) {
    if (worktree.id === exceptId) continue;
    const kept = await discardCheckout(worktrees, key, worktree, call);
    if (kept) preserved.push(kept);
  }
  return preserved;
}

export async function liveWorktreesOf(worktrees: Worktrees, key: string): Promise<Worktree[]> {
  return (await worktrees.list()).filter(
    ({ ownerKind, ownerId, status }) => ownerKind === "session" && ownerId === key && status !== "removed",
  );
}

/** Snapshots and removes a session's checkout, dirty or not. Says why when it has to stay. */
export async function discardCheckout(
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
