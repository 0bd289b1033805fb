import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { watch } from "node:fs";
import { openWorktrees } from "../src/index.ts";
import { killGroup } from "../src/system/child.ts";
import type { Order, Reply } from "./processes.ts";

// The program that `startProcess` runs: the library in a process of its own, which can die on cue.

const children = new Set<ChildProcess>();
subscribe("child_process", (message) => {
  const child = (message as { process: ChildProcess }).process;
  children.add(child);
  child.once("exit", () => children.delete(child));
});

function die(withChildren?: boolean): void {
  // The set is copied, since on Windows each kill starts another child.
  if (withChildren) for (const { pid } of [...children]) if (pid) killGroup(pid, "SIGKILL");
  process.kill(process.pid, "SIGKILL");
}

const { now, ...options } = JSON.parse(process.argv[2] ?? "{}");
let onStep: ((step: string) => void) | undefined;
const worktrees = openWorktrees({ ...options, now: () => now, onJournalStep: (step) => onStep?.(step) });

process.on("message", async ({ serial, method, input, death }: Order) => {
  const end = (): void => die(death?.withChildren);
  if (death?.atStep) onStep = (step) => step === death.atStep && end();
  if (death?.afterMs !== undefined) setTimeout(end, death.afterMs);
  if (death?.onChangeIn) watch(death.onChangeIn, end);
  const reply: Reply = { serial };
  try {
    reply.result = JSON.parse(JSON.stringify((await (worktrees[method] as CallableFunction)(input)) ?? null));
  } catch (error) {
    reply.error = { code: (error as { code: string }).code, message: String(error) };
  }
  process.send?.(reply);
});
process.send?.("ready");
