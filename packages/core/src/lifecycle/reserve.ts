import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { CreateInput } from "../api.ts";
import { openRoot } from "../checkout/source.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { branchInTheWay, readBranches } from "../git/refs.ts";
import { fingerprintOf, type Repository } from "../git/repository.ts";
import type { Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";
import { branchOf, makeName } from "./names.ts";
import type { Operation } from "./operation.ts";
import { ownerFields } from "./owner.ts";
import { requireVacant } from "./place.ts";

// Choosing a new worktree's name, path and branch, and making sure that nobody else has them.

type Branches = ReadonlyMap<string, string>;

export function newRow(ctx: Context, repo: Repository, input: CreateInput, branches: Branches): Row {
  const { commonDir, repoRoot, sourceRoot } = repo;
  const owner = ownerFields(input.owner);
  const repoFingerprint = fingerprintOf(repo);
  const parent = join(openRoot(ctx.settings.worktreeRoot), repoFingerprint);
  const isTaken = (name: string): boolean =>
    branches.has(branchOf(name)) ||
    exists(join(parent, name)) ||
    ctx.registry.records.named(commonDir, name) !== undefined;
  const [id, name, now] = [randomUUID(), input.name ?? makeName(isTaken), ctx.now()];
  return {
    id,
    name,
    repoFingerprint,
    repoRoot,
    sourceRoot,
    commonDir,
    // The id keeps git from giving this directory's name to another worktree while ours is removed.
    gitDir: join(commonDir, "worktrees", `${name}-${id.slice(0, 8)}`),
    path: join(parent, name),
    branch: branchOf(name),
    baseRef: "",
    baseCommit: "",
    ...owner,
    state: "creating",
    setup: input.runSetup ? "pending" : "denied",
    createdAt: now,
    lastActiveAt: now,
  };
}

/** False when another process has just taken the name. */
export function reserveName(ctx: Context, operation: Operation): boolean {
  const { row, intent } = operation;
  const { registry } = ctx;
  const reserved = registry.transaction(() => {
    if (!registry.records.insert(row)) return false;
    registry.journal.set(row.id, intent);
    return true;
  });
  operation.isOpen = reserved;
  if (reserved) ctx.onJournalStep?.("create:begun");
  return reserved;
}

export async function requireFreeName(repo: Repository, row: Row, seen: Branches): Promise<void> {
  // What we saw may have been the branch of a create that has since been undone.
  if (branchInTheWay(seen, row.branch)) await requireFreeBranch(repo, row);
  requireVacant(row.path);
}

export async function requireFreeBranch(repo: Repository, row: Row): Promise<void> {
  const branch = branchInTheWay(await readBranches(repo.git, ["openclaw"]), row.branch);
  if (!branch) return;
  const rename = `git branch -m ${branch} <new-name>`;
  throw new WorktreeError(
    "branch-exists",
    `The branch ${branch} is not ours, and is in the way of ${row.branch}.`,
    branch === "openclaw" ? `Rename it: ${rename}` : `Choose another name, or rename the branch: ${rename}`,
  );
}
