// The code behind the calls that every task makes. It has all that a run needs as it ends, which may be hours later.

export { planRemoval } from "../inspect/removal-plan.ts";
export { checkpoint } from "../lifecycle/checkpoint.ts";
export { create } from "../lifecycle/create.ts";
export { removeIfLossless, removeMerged } from "../lifecycle/lossless.ts";
export { withLockForQuestion } from "../lifecycle/questions.ts";
export { remove } from "../lifecycle/remove.ts";
export { restore } from "../lifecycle/restore.ts";
export { startRun, stopRun } from "../lifecycle/runs.ts";
export { listCheckpoints } from "../snapshot/checkpoints.ts";
