import type {
  CheckoutResult,
  Diagnosis,
  LosslessResult,
  RemovalPlan,
  RemoveResult,
  RunEndCleanup,
  Worktree,
} from "@openclaw/worktrees-core";
import { count, formatBytes, shortId } from "@openclaw/worktrees-core/protocol";
import type { Output } from "./output.ts";
import { EXECUTABLE, pathList, printable } from "./text.ts";

const KEPT_BECAUSE: Record<Exclude<RunEndCleanup["outcome"], "removed-lossless">, string> = {
  "retained-busy": "it is locked or in use",
  "retained-dirty": "it has uncommitted changes",
  "retained-unpushed": "it has commits that no remote has",
  "retained-provisioned-drift": "a path from .worktreeinclude has been replaced by something of another type",
  failed: "the removal failed",
};

/** The command names the worktree by id, since two repositories can each have one of that name. */
export function restoreCommand(worktree: Worktree): string {
  return `${EXECUTABLE} restore ${shortId(worktree.id)}`;
}

export function describeCheckout({
  outcome,
  name,
  baseRef,
  startedFrom = baseRef,
  branch,
  isDetached,
}: CheckoutResult): string {
  const done = {
    created: startedFrom === branch ? `Created ${name}` : `Created ${name} from ${startedFrom}`,
    reused: `${name} is already there`,
    restored: `Restored ${name}`,
  };
  return `${done[outcome]}, ${isDetached ? "with a detached HEAD" : `on branch ${branch}`}.`;
}

/** The path alone goes to stdout, so that `cd "$(…)"` works. */
export function reportCheckout(output: Output, checkout: CheckoutResult): void {
  output.warn(...checkout.warnings);
  output.remark(describeCheckout(checkout));
  output.result(checkout, () => [output.exact(checkout.path)]);
}

/** What a removal kept apart from the snapshot's commit, and what it did not keep. */
function describeFates({
  keptBranch,
  setAside = [],
  caches = [],
  discarded = [],
}: Partial<RemoveResult>): string[] {
  return [
    ...(keptBranch ? [`The branch ${printable(keptBranch)} stays.`] : []),
    ...pathList("Set aside", setAside),
    ...pathList("Caches, kept for up to 7 days", caches),
    ...pathList("Dropped", discarded),
  ];
}

function describeForced({ name }: Worktree, { keptRefs = [] }: RemoveResult): string[] {
  const commits = pathList("Its commits are kept under", keptRefs);
  return [
    `Removed ${name} without a snapshot.`,
    ...(commits.length > 0 ? commits : ["No commit of it could be kept."]),
  ];
}

export function describeRemoval(output: Output, worktree: Worktree, result: RemoveResult): string[] {
  const done =
    worktree.status === "removed" ? `${worktree.name} was already removed` : `Removed ${worktree.name}`;
  const wayBack = result.snapshotRef ? ` To get it back: ${output.command(restoreCommand(worktree))}` : "";
  return [
    ...pathList("Stopped", result.stopped ?? []),
    ...(result.snapshotError ? describeForced(worktree, result) : [`${done}.${wayBack}`]),
    ...describeFates(result),
  ];
}

export function describeLossless(output: Output, worktree: Worktree, result: LosslessResult): string[] {
  const { outcome, reason } = result.cleanup;
  if (outcome === "removed-lossless") {
    const wayBack = `To get it back: ${output.command(restoreCommand(worktree))}`;
    if (worktree.status === "removed") return [`${worktree.name} was already removed. ${wayBack}`];
    return [`Removed ${worktree.name}: it was clean and pushed. ${wayBack}`, ...describeFates(result)];
  }
  if (outcome === "retained-busy" && reason) return [`Kept ${worktree.name}: ${printable(reason)}`];
  return [`Kept ${worktree.name}: ${KEPT_BECAUSE[outcome]}${reason ? ` (${printable(reason)})` : ""}.`];
}

export function describePlan(worktree: Worktree, plan: RemovalPlan): string[] {
  const lines = [
    ...(plan.unpushedCommits > 0 ? [`Save ${count(plan.unpushedCommits, "unpushed commit")}`] : []),
    ...(plan.operation ? [`Save the unfinished ${plan.operation}`] : []),
    ...pathList("Save in the snapshot", plan.saved),
    ...pathList("Save outside git", plan.kept),
    ...pathList("Set aside", plan.setAside),
    ...pathList("Keep these caches for up to 7 days", plan.caches),
    ...pathList("Drop", plan.discarded),
  ];
  const indented = lines.map((line) => `  ${line}`);
  if (plan.obstacle) {
    const refusal = `Would not remove ${worktree.name} now: ${printable(plan.obstacle)}`;
    return lines.length === 0 ? [refusal] : [refusal, "Otherwise it would:", ...indented];
  }
  if (lines.length === 0) return [`Would remove ${worktree.name}. It has nothing to save or drop.`];
  return [`Would remove ${worktree.name}, and:`, ...indented];
}

export function describeSnapshots({ count: amount, keptBytes, cacheBytes }: Diagnosis["snapshots"]): string {
  const caches = cacheBytes > 0 ? `, of which ${formatBytes(cacheBytes)} is caches` : "";
  const sharing = amount > 1 ? " They may take less, if they share data." : "";
  return `Snapshots: ${amount}, holding ${formatBytes(keptBytes)}${caches}.${sharing} To delete one for good: ${EXECUTABLE} purge <name>`;
}
