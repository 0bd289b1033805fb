// Adopting a worktree that plain git or another tool has made:
// 1. Check that it is a linked worktree which nobody else manages, and that a removal could move it.
// 2. Find a root that it can be renamed into, since that is how a removal takes it off its path.
// 3. Insert its row. Nothing in the checkout or its git directory changes, so there is nothing to undo.
// The row has no pristine state, so a snapshot of it reads every file. Its branch is never deleted.

import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { AdoptInput } from "../api.ts";
import type { Base } from "../checkout/base.ts";
import { openRoot } from "../checkout/profile.ts";
import type { Context } from "../context.ts";
import { hasCode, messageOf, WorktreeError } from "../errors.ts";
import { findMergeBases } from "../git/commits.ts";
import { HEADS, readHead, resolveCommit } from "../git/refs.ts";
import { registeredPath } from "../git/registration.ts";
import { REMOTES } from "../git/remote-names.ts";
import { fingerprintOf, openGitDirectory, openRepository, type Repository } from "../git/repository.ts";
import { readReturnBranch } from "../git/working-branch.ts";
import { realOrSame } from "../inspect/find.ts";
import { findDefaultBranch } from "../inspect/landing-target.ts";
import { hasCheckout, toWorktree } from "../inspect/record.ts";
import { findStockWorktree } from "../inspect/stock.ts";
import { findRecordOf, isAttached, listUnmanaged } from "../inspect/unmanaged.ts";
import type { AdoptResult } from "../protocol/adoption.ts";
import { toName } from "../protocol/names.ts";
import type { Row } from "../registry/records.ts";
import { nearestExisting } from "../system/files.ts";
import { isAtOrBelow } from "../system/paths.ts";
import { canRenameBetween, shareMount } from "../system/renames.ts";
import { firstFreeName, stemOf } from "./names.ts";

export async function adopt(ctx: Context, { paths, repoRoot }: AdoptInput): Promise<AdoptResult> {
  if (Boolean(paths?.length) === (repoRoot !== undefined)) {
    const message = "Name the worktrees to adopt, or else ask for all of a repository's.";
    throw new WorktreeError("invalid-argument", message, "To see them, run: git worktree list");
  }
  const drafts = repoRoot === undefined ? [] : await draftAll(ctx, repoRoot);
  for (const path of paths ?? []) drafts.push(await draftRow(ctx, path));
  const rows = ctx.registry.transaction(() => drafts.flatMap((draft) => insertRow(ctx, draft) ?? []));
  return { adopted: rows.map(toWorktree), warnings: ctx.warnings };
}

async function draftAll(ctx: Context, repoRoot: string): Promise<Row[]> {
  const drafts: Row[] = [];
  for (const place of listUnmanaged(ctx, (await openRepository(ctx.git, repoRoot)).commonDir)) {
    try {
      if (!isAttached(place)) throw new Error("git has it on record, but it is no longer there.");
      drafts.push(await draftRow(ctx, place.path));
    } catch (error) {
      if (hasCode(error, "aborted")) throw error;
      ctx.warnings.push(`${place.path} was not adopted: ${messageOf(error)}`);
    }
  }
  return drafts;
}

/** Step 1. */
function requireAdoptable(ctx: Context, { gitDir, commonDir, sourceRoot: path }: Repository): void {
  function refuse(message: string, hint: string): never {
    throw new WorktreeError("invalid-argument", `${path} ${message}.`, hint);
  }
  if (gitDir === commonDir)
    refuse(
      "is a repository itself, and not a linked worktree of one",
      "To see those, run: git worktree list",
    );
  const registered = registeredPath(gitDir);
  if (!registered || realOrSame(registered) !== path)
    refuse(
      "is not where git has that worktree on record",
      "If it was moved, run this in it: git worktree repair",
    );
  if (findStockWorktree(ctx, { path }))
    refuse(
      "is a worktree of OpenClaw's own, whose cleanup could remove it",
      "Manage it with: openclaw worktrees",
    );
  if (!shareMount(path, dirname(path)))
    refuse(
      "is a mount point, which a removal could not move",
      "Move the worktree into a folder on that volume.",
    );
}

/** Step 2. It is the usual root if that will do. Otherwise it is out of sight, and out of reach of `git clean` if it can be. */
function chooseRoot(ctx: Context, { commonDir, sourceRoot: path }: Repository): string {
  const parent = dirname(path);
  const root = [ctx.settings.worktreeRoot, join(commonDir, "openclaw-worktrees")]
    .map(realOrSame)
    .find((place) => !isAtOrBelow(path, place) && canRenameBetween(parent, nearestExisting(place)));
  if (root) return openRoot(root);
  const beside = openRoot(join(parent, ".openclaw-worktrees"));
  // The parent may be in a checkout, where `git add` must not take up the snapshots.
  writeFileSync(join(beside, ".gitignore"), "*\n");
  return beside;
}

/** git keeps no record of what a worktree started from, so its base is the default branch, from where they part. */
async function findBase(ctx: Context, { git, commonDir }: Repository, head: string): Promise<Base> {
  const main = await openGitDirectory(ctx.git, commonDir);
  const usual = await findDefaultBranch(ctx, main);
  const local = usual?.name ?? (await readHead(main.git)).branch;
  const [localTip, usualTip] = [
    local && (await resolveCommit(git, HEADS + local)),
    usual && (await resolveCommit(git, usual.ref)),
  ];
  const tips = [localTip, usualTip].flatMap((tip) => tip || []);
  const [baseCommit = head] = tips.length > 0 ? await findMergeBases(git, head, tips) : [];
  const remoteName = usual ? usual.ref.replace(REMOTES, "") : "HEAD";
  return { baseRef: local && localTip ? local : remoteName, baseCommit };
}

async function draftRow(ctx: Context, folder: string): Promise<Row> {
  const repo = await openRepository(ctx.git, folder);
  const { commonDir, gitDir, repoRoot, sourceRoot: path } = repo;
  requireAdoptable(ctx, repo);
  const { commit, branch = readReturnBranch(gitDir) ?? "HEAD" } = await readHead(repo.git);
  if (!commit) throw new WorktreeError("no-commits", `${path} has no commits.`, "Make a first commit there.");
  // Some tools name the folder after the repository, and put it in one that is named after the task.
  const label = basename(path) === basename(repoRoot) ? basename(dirname(path)) : basename(path);
  return {
    id: randomUUID(),
    name: stemOf(toName(label)) || "adopted",
    repoFingerprint: fingerprintOf(repo),
    repoRoot,
    sourceRoot: repoRoot,
    commonDir,
    gitDir,
    root: chooseRoot(ctx, repo),
    path,
    branch,
    ownsBranch: false,
    ...(await findBase(ctx, repo, commit)),
    ownerKind: "manual",
    state: "live",
    setup: "denied",
    createdAt: ctx.now(),
    lastActiveAt: ctx.now(),
  };
}

/** Step 3. It runs in a transaction, so two processes cannot both adopt a worktree, or both take a name. */
function insertRow(ctx: Context, draft: Row): Row | undefined {
  const { records } = ctx.registry;
  const known = findRecordOf(ctx, draft, draft.commonDir);
  // Either `git worktree move` has moved one that we had adopted, or git has given its directory to a new one.
  if (
    known?.state === "live" &&
    !known.pristine &&
    !known.ownsBranch &&
    !hasCheckout(known) &&
    known.root === draft.root
  ) {
    const { path, branch, baseRef, baseCommit } = draft;
    return records.update(known, { path, branch, baseRef, baseCommit });
  }
  if (known) {
    ctx.warnings.push(`${draft.path} is managed already, as ${known.name}.`);
    return undefined;
  }
  const name = firstFreeName(draft.name, (other) => records.named(draft.commonDir, other) !== undefined);
  const row = { ...draft, name };
  records.insert(row);
  return row;
}
