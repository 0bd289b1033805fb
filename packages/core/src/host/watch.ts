import { settingsFiles } from "../config/files.ts";
import { hasCheckout } from "../inspect/record.ts";
import { statOf } from "../system/files.ts";
import type { Instance } from "./instance.ts";

const WATCH_MS = 250;
const MISSING_WATCH_MS = 2000;

/** Calls the listener whenever `read` gives something new. Other processes have no way to push to us. */
function poll(read: () => string, listener: () => void, intervalMs: number): () => void {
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

/** Calls the listener soon after a record, a run or the settings change. The returned function stops that. */
export function watchChanges({ registry, stateDir }: Instance, listener: () => void): () => void {
  const read = (): string =>
    [registry.meta("revision"), ...settingsFiles(stateDir).map((path) => statOf(path)?.ctimeMs)].join();
  // Nothing is written when someone deletes a checkout by hand, so we look for that too, but less often.
  const readMissing = (): string =>
    registry.records
      .live()
      .flatMap((row) => (hasCheckout(row) ? [] : row.id))
      .join();
  const stops = [poll(read, listener, WATCH_MS), poll(readMissing, listener, MISSING_WATCH_MS)];
  return () => {
    for (const stop of stops) stop();
  };
}
