import type { Worktrees } from "../api.ts";
import { HOUR } from "../config/limits.ts";
import { toWorktreeError } from "../errors.ts";

type Handlers = Parameters<Worktrees["startScheduler"]>[0];

/** Cleanup now, and an hour after each pass ends. It does not keep the process alive. */
export function schedule(gc: Worktrees["gc"], handlers: Handlers = {}): () => void {
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  async function run(): Promise<void> {
    try {
      const result = await gc({ signal: stop.signal });
      handlers?.onResult?.(result);
    } catch (error) {
      if (!stop.signal.aborted) handlers?.onError?.(toWorktreeError(error));
    }
    if (!stop.signal.aborted) timer = setTimeout(run, HOUR).unref();
  }
  void run();
  return () => {
    stop.abort();
    clearTimeout(timer);
  };
}
