import type { Owner } from "../api.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import type { Repository } from "../git/repository.ts";
import type { Row } from "../registry/records.ts";

export function ownerFields(owner: Owner = { kind: "manual" }): Pick<Row, "ownerKind" | "ownerId"> {
  if (owner.kind === "manual") return { ownerKind: owner.kind };
  if (owner.id) return { ownerKind: owner.kind, ownerId: owner.id };
  throw new WorktreeError(
    "invalid-argument",
    `A ${owner.kind} owner needs an id.`,
    "Pass owner: { kind, id }.",
  );
}

export function isOwnedBy(row: Row, owner: Owner | undefined): boolean {
  const { ownerKind, ownerId } = ownerFields(owner);
  return row.ownerKind === ownerKind && row.ownerId === ownerId;
}

export function requireOwner(row: Row, owner: Owner | undefined): void {
  if (isOwnedBy(row, owner)) return;
  const whose = row.ownerId ? `${row.ownerKind} ${JSON.stringify(row.ownerId)}` : row.ownerKind;
  throw new WorktreeError(
    "owner-mismatch",
    `The worktree ${row.name} has another owner (${whose}).`,
    "Choose another name.",
  );
}

/** The owner's live or removed worktree in a repository, for an owner that has one at most. */
export function findOwned(ctx: Context, repo: Repository, owner: Owner | undefined): Row | undefined {
  const { ownerKind, ownerId } = ownerFields(owner);
  if (ownerId === undefined) return undefined;
  return ctx.registry.records
    .inRepository(repo.commonDir)
    .find((row) => row.ownerKind === ownerKind && row.ownerId === ownerId && row.state !== "dropped");
}
