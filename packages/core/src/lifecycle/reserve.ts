// Choosing a new worktree's name, path and branch, and making sure that nobody else has them.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { CreateInput } from "../api.ts";
import { openRoot } from "../checkout/profile.ts";
import { branchPrefixIn } from "../config/repository-settings.ts";
import type { Context } from "../context.ts";
import { newScratchPath } from "../directories.ts";
import { WorktreeError } from "../errors.ts";
import type { Branches } from "../git/branch-names.ts";
import { branchInTheWay, readBranchesAround } from "../git/refs.ts";
import { newGitDirPath } from "../git/registration.ts";
import { fingerprintOf, type Repository } from "../git/repository.ts";
import { findStockWorktree, requireNotStocks } from "../inspect/stock.ts";
import { branchOf } from "../protocol/names.ts";
import type { CreateIntent } from "../registry/journal.ts";
import { isNameTaken, type Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";
import { firstFreeName, makeName } from "./names.ts";
import { Operation } from "./operation.ts";
import { ownerFields } from "./owner.ts";
import { requireVacant } from "./place.ts";

/** The base is filled in later, since it may take a fetch. Without a name, it is `stem` with a number, or any. */
export function newRow(
  ctx: Context,
  repo: Repository,
  input: CreateInput,
  branches: Branches,
  stem?: string,
): Row {
  const { commonDir, repoRoot, sourceRoot } = repo;
  const owner = ownerFields(input.owner);
  const repoFingerprint = fingerprintOf(repo);
  const root = openRoot(ctx.settings.worktreeRoot);
  const prefix = branchPrefixIn(ctx.settings, repo);
  const isTaken = (name: string): boolean =>
    branches.has(branchOf(name, prefix)) ||
    exists(join(root, repoFingerprint, name)) ||
    findStockWorktree(ctx, { repoRoot, repoFingerprint, branch: branchOf(name, prefix) }) !== undefined ||
    ctx.registry.records.named(commonDir, name) !== undefined;
  const [id, name, now] = [randomUUID(), input.name ?? makeName(isTaken, stem), ctx.now()];
  // A fresh start must not fail on a branch that the worktree before it has left behind.
  const ownBranch = firstFreeName(
    branchOf(name, prefix),
    (branch) => input.ifExists === "fresh" && branches.has(branch),
  );
  return {
    id,
    name,
    repoFingerprint,
    repoRoot,
    sourceRoot,
    commonDir,
    gitDir: newGitDirPath(commonDir, name, id),
    root,
    path: join(root, repoFingerprint, name),
    branch: input.branch ?? ownBranch,
    ownsBranch: input.branch === undefined,
    baseRef: "",
    baseCommit: "",
    ...owner,
    state: "creating",
    // A script that installs or builds would run a stranger's code, beside the user's secrets.
    setup: input.runSetup && input.pr === undefined ? "pending" : "denied",
    createdAt: now,
    lastActiveAt: now,
  };
}

/** Inserts the row and begins its create. Undefined when another process has just taken the name. */
export function reserveName(ctx: Context, row: Row): Operation<CreateIntent> | undefined {
  const scratchDir = newScratchPath(row.root, `create-${row.name}`);
  const operation = new Operation<CreateIntent>(ctx, row, { verb: "create", step: "begun", scratchDir });
  try {
    operation.begin({ also: () => ctx.registry.records.insert(row) });
    return operation;
  } catch (error) {
    if (isNameTaken(error)) return undefined;
    throw error;
  }
}

/** `seen` are the branches as they were read before the name was reserved. */
export async function requireFreeName(
  ctx: Context,
  repo: Repository,
  row: Row,
  seen: Branches,
  { isNew } = { isNew: true },
): Promise<void> {
  requireNotStocks(ctx, row);
  // What we saw may have been the branch of a create that has since been undone, so we look again. Nor did we see
  // the neighbours of a branch that the caller named.
  if (isNew && (!row.ownsBranch || branchInTheWay(seen, row.branch))) await requireFreeBranch(repo, row);
  requireVacant(row.path);
}

export async function requireFreeBranch(
  repo: Repository,
  row: Pick<Row, "branch" | "ownsBranch">,
): Promise<void> {
  const branch = branchInTheWay(await readBranchesAround(repo.git, [row.branch]), row.branch);
  if (!branch) return;
  const rename = `git branch -m ${branch} <new-name>`;
  if (branch === row.branch) {
    const hint = row.ownsBranch
      ? `To work on it, use --branch ${branch}. Otherwise choose another name, or rename it: ${rename}`
      : `Choose another branch, or rename that one: ${rename}`;
    throw new WorktreeError("branch-exists", `The branch ${branch} already exists.`, hint);
  }
  // A ref cannot also be a folder of refs, so a branch with the name of our folder blocks every name in it.
  const blocksEveryName = row.ownsBranch && row.branch.startsWith(`${branch}/`);
  throw new WorktreeError(
    "branch-exists",
    `git cannot make the branch ${row.branch} while a branch named ${branch} exists.`,
    `${blocksEveryName ? "Change the setting worktrees.branchPrefix" : "Choose another name"}, or rename the branch: ${rename}`,
  );
}
