import type { Worktrees } from "../api.ts";
import { HOUR } from "../config/limits.ts";
import { toWorktreeError } from "../errors.ts";

const WATCH_MS = 250;
export const MISSING_WATCH_MS = 2000;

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

/** Calls the listener whenever `read` gives something new. Other processes have no way to push to us. */
export function poll(read: () => string, listener: () => void, intervalMs = WATCH_MS): () => void {
  const safely = (): string => {
    try {
      return read();
    } catch {
      return "unreadable";
    }
  };
  let last = safely();
  const timer = setInterval(() => {
    const before = last;
    last = safely();
    if (last !== before) listener();
  }, intervalMs).unref();
  return () => clearInterval(timer);
}
