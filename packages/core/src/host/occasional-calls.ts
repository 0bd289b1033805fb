// The code behind the other calls that are more than a look into the registry.

export { readBranchChoices } from "../inspect/branches.ts";
export { readDetails, readUsage } from "../inspect/details.ts";
export { diagnose } from "../inspect/diagnose.ts";
export { diffWorktree } from "../inspect/diff/diff.ts";
export { adopt } from "../lifecycle/adopt.ts";
export { cleanup } from "../lifecycle/cleanup.ts";
export { createEmpty } from "../lifecycle/empty-source.ts";
export { purge } from "../lifecycle/expiry.ts";
export { fork } from "../lifecycle/fork.ts";
export { init } from "../lifecycle/init.ts";
export { land } from "../lifecycle/land.ts";
export { rewind } from "../lifecycle/rewind.ts";
export { setUp } from "../lifecycle/setup.ts";
export { warm } from "../lifecycle/warm.ts";
export { backgroundPass } from "./background-pass.ts";
