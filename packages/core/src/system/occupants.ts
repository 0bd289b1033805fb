import { realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../errors.ts";
import { toText } from "./byte-path.ts";
import { parentMark } from "./orphans.ts";
import type { ProcessFacts, ProcessInTree } from "./process-table.ts";
import { describeProcess, findProcessesIn } from "./processes.ts";

// An occupant is a process that is at work in a checkout. These do not count:
// - the command line that asked us: our ancestors, and the programs or files that our output is sent to;
// - a shell that is only waiting for input, whose jobs are judged separately;
// - our own gits, which another call may be running to read the checkout's status.

const SHELLS = /^(a|ba|c|da|k|mk|tc|z)?sh$|^(fish|nu|pwsh|powershell|cmd|elvish|xonsh)$/;
/** On Windows the program that draws a terminal starts in the same directory as its shell. */
const TERMINALS = /^(conhost|OpenConsole|WindowsTerminal|mintty|git-bash|winpty-agent)$/;
const POLL_MS = 25;
/** An editor or a shell's prompt runs `git status` now and then, which is over within this time. */
const PASSER_BY_MS = 250;
/** How long a process has to save its work after SIGTERM, and then to go after SIGKILL. */
const STOP_GRACE_MS = 5000;

export interface Occupant extends ProcessInTree {
  name: string;
}

export function describeOccupant({ name, pid, writes }: Occupant): string {
  return `${name} (pid ${pid}${writes ? `, writing ${toText(writes)}` : ""})`;
}

function listAncestors(): number[] {
  const ancestors: number[] = [];
  // Windows goes on naming a parent that has ended, whose pid may now belong to a descendant.
  for (let pid = process.ppid; pid > 0 && !ancestors.includes(pid); pid = describeProcess(pid)?.parent ?? 0)
    ancestors.push(pid);
  return ancestors;
}

/** Lists this process, and those that read its output, directly or through each other. */
function listPipeline(processes: (ProcessInTree & ProcessFacts)[]): Set<number> {
  const pipeline = new Set([process.pid]);
  for (const writer of pipeline) {
    const outputs = describeProcess(writer)?.pipes.slice(1) ?? [];
    for (const { pid, pipes } of processes) if (pipes[0] && outputs.includes(pipes[0])) pipeline.add(pid);
  }
  return pipeline;
}

async function findOccupants(tree: string, isExcused: (pid: number) => boolean): Promise<Occupant[]> {
  const inTree = await findProcessesIn(realpathSync.native(tree), { ignoresOwnOutput: true });
  const processes = inTree.flatMap((found) => {
    const facts = describeProcess(found.pid);
    return facts ? [{ ...found, ...facts }] : [];
  });
  if (processes.length === 0) return [];
  const [ancestors, pipeline] = [listAncestors(), listPipeline(processes)];
  return processes.flatMap(({ pid, writes, name, commandLine, awaitsInput }) => {
    if (ancestors.includes(pid) || isExcused(pid)) return [];
    const isOurGit = commandLine.includes(`\0-c\0${parentMark("")}`);
    const isIdle = (SHELLS.test(name) && awaitsInput) || TERMINALS.test(name);
    return !writes && (pipeline.has(pid) || isOurGit || isIdle) ? [] : [{ pid, writes, name }];
  });
}

export interface Search {
  signal?: AbortSignal;
  /** Says which processes the caller will deal with in another way. */
  isExcused?: (pid: number) => boolean;
}

/** Gives the occupants that are still there after a short wait. An empty checkout costs no wait. */
export async function findStayingOccupants(tree: string, search: Search = {}): Promise<Occupant[]> {
  for (const deadline = performance.now() + PASSER_BY_MS; ; await sleep(POLL_MS)) {
    throwIfAborted(search.signal);
    const occupants = await findOccupants(tree, search.isExcused ?? (() => false));
    if (occupants.length === 0 || performance.now() > deadline) return occupants;
  }
}

/** Sends a signal, and says whether it was sent. A process of another user cannot be sent one. */
function trySignal(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Ends the occupants, and those that they start meanwhile. Returns those that were sent a signal. */
export async function stopOccupants(tree: string, search: Search = {}): Promise<Occupant[]> {
  const stopped = new Map<number, Occupant>();
  const isExcused = (pid: number): boolean => pid === process.pid || search.isExcused?.(pid) === true;
  for (const start = performance.now(); ; await sleep(POLL_MS)) {
    throwIfAborted(search.signal);
    const occupants = await findOccupants(tree, isExcused);
    const elapsed = performance.now() - start;
    if (occupants.length === 0 || elapsed > 2 * STOP_GRACE_MS) return [...stopped.values()];
    for (const occupant of occupants) {
      const signal = elapsed > STOP_GRACE_MS ? "SIGKILL" : "SIGTERM";
      // Many programs take a second SIGTERM as an order to quit without saving.
      if (signal === "SIGTERM" && stopped.has(occupant.pid)) continue;
      if (trySignal(occupant.pid, signal)) stopped.set(occupant.pid, occupant);
    }
  }
}
