// The detached helper: deletes and prepares what a command left for later. Its argument says where the state is.
import { existsSync } from "node:fs";
import { openWorktrees } from "@openclaw/worktrees-core";

const { place, expire } = JSON.parse(process.argv[2] ?? "{}");

// A script may have deleted a scratch state directory by now, and opening it would bring it back.
if (existsSync(place.stateDir)) {
  const worktrees = openWorktrees({ ...place, background: "deferred" });
  // Someone who only uses the command line has no scheduler, so the helper deletes what has expired. It removes no
  // worktree: only `gc` does that.
  const expiry = expire ? worktrees.gc({ keepWorktrees: true }) : Promise.resolve();
  void expiry.finally(() => worktrees.settle()).finally(() => worktrees.close());
}
