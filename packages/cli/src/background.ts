import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { lowerPriority, type OpenOptions, type Worktrees } from "@openclaw/worktrees-core";

/** Leaves waiting deletion and preparation to one detached, low-priority process, and expiry too if asked. */
export function startHelper(worktrees: Worktrees, options: OpenOptions, { expire = false } = {}): void {
  if (!expire && !worktrees.hasBackgroundWork()) return;
  const { stateDir } = worktrees;
  const place: OpenOptions = { stateDir, databasePath: options.databasePath, settings: options.settings };
  const script = fileURLToPath(new URL("./settle.cjs", import.meta.url));
  const helper = spawn(process.execPath, [script, JSON.stringify({ place, expire })], {
    cwd: stateDir,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  // The work stays on record, so the next helper or `gc` does what this one could not.
  helper.on("error", () => {});
  helper.unref();
  if (helper.pid !== undefined) lowerPriority(helper.pid);
}
