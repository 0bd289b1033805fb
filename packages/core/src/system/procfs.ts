// What Linux tells of other processes, through /proc.

import { lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type BytePath, below, toBytes } from "./byte-path.ts";
import { type ProcessFacts, type ProcessInTree, type ProcessTable, relativeToTree } from "./process-table.ts";
import { yielder } from "./yield.ts";

export interface ProcessStatus {
  name: string;
  parent: number;
  startTicks: number;
  isAsleep: boolean;
  /** It ignores the signal of Ctrl-Z, as a shell does when it has a prompt. */
  controlsJobs: boolean;
  /** It runs a program: it is neither one of the kernel's own threads nor a process that has ended. */
  hasProgram: boolean;
  /** It is still a copy of the process that started it, with all the same files open. */
  isCopy: boolean;
}

const WRITABLE = 0o200;
const SIGTSTP_BIT = 1n << 19n;
/** These two flags of a process are defined in the kernel's `sched.h`. */
const PF_FORKNOEXEC = 0x40;
const PF_KTHREAD = 0x200000;
/** Where the kernel waits in a read of a pipe, a socket or a terminal. The names differ between its versions. */
const READ_WAITS = /pipe_(read|wait)|unix_stream_(read|data_wait)|tty_read|wait_woken/;

/** A process can end at any moment, or be hidden from us. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function readProcessFile(pid: number, name: string): string {
  return unlessGone(() => readFileSync(`/proc/${pid}/${name}`, "utf8")) ?? "";
}

function readProcessLink(pid: number | "self", name: string): BytePath | undefined {
  return unlessGone(() => readlinkSync(`/proc/${pid}/${name}`, "latin1"));
}

/** The kernel's own threads are left out. They are the children of process 2, and most of a quiet machine's list. */
export function listProcesses(): number[] {
  const names = readdirSync("/proc");
  const parent = readProcessStatus(2);
  const isKernels = parent?.name === "kthreadd" && !parent.hasProgram;
  const threads = new Set(isKernels ? readProcessFile(2, "task/2/children").split(" ") : []);
  return names.flatMap((name) => (threads.has(name) ? [] : Number(name) || []));
}

/** The fields are numbered in proc_pid_stat(5), where the state is the third. */
export function readProcessStatus(pid: number): ProcessStatus | undefined {
  const [, name, rest] = readProcessFile(pid, "stat").match(/^\d+ \((.*)\) (.*)$/s) ?? [];
  if (name === undefined || rest === undefined) return undefined;
  const fields = rest.split(" ");
  const [flags, ignoredSignals] = [Number(fields[6]), BigInt(fields[30] ?? 0)];
  return {
    name,
    parent: Number(fields[1]),
    startTicks: Number(fields[19]),
    isAsleep: fields[0] === "S",
    controlsJobs: (ignoredSignals & SIGTSTP_BIT) !== 0n,
    hasProgram: fields[0] !== "Z" && (flags & PF_KTHREAD) === 0,
    isCopy: (flags & PF_FORKNOEXEC) !== 0,
  };
}

function listDescriptors(pid: number): string[] {
  return unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
}

export function listOpenFiles(pid: number): BytePath[] {
  return listDescriptors(pid).flatMap((descriptor) => readProcessLink(pid, `fd/${descriptor}`) ?? []);
}

/**
 * Whether it is blocked in a plain read of its stdin, with no time limit. `wchan` names the kernel function that it
 * sleeps in. `syscall` also tells which descriptor it reads, but many systems show that only to a debugger.
 */
function isReadingInput(pid: number): boolean {
  const [, descriptor = "0x0"] = readProcessFile(pid, "syscall").split(" ");
  return READ_WAITS.test(readProcessFile(pid, "wchan")) && descriptor === "0x0";
}

/** A container has the tree at a path of its own, so each ending of that path is tried in our tree. */
function findThroughMount(tree: string, link: string, path: BytePath): BytePath | undefined {
  const parts = path.split("/").filter(Boolean);
  const endings = [...parts.keys(), parts.length].map((start) => parts.slice(start).join("/"));
  return endings.find((ending) => {
    // Most endings are not there, and an error for each would take most of the time of a small removal.
    const ours = unlessGone(() => lstatSync(below(tree, ending), { throwIfNoEntry: false }));
    const theirs = ours && unlessGone(() => statSync(link));
    return ours && ours.dev === theirs?.dev && ours.ino === theirs.ino;
  });
}

let ownMounts: string | undefined;

function lookInto(pid: number, tree: string, ignored: number[]): ProcessInTree | undefined {
  const root = toBytes(tree);
  ownMounts ??= readProcessLink("self", "ns/mnt");
  const hasOtherMounts = readProcessLink(pid, "ns/mnt") !== ownMounts;
  function placeInTree(name: string): BytePath | undefined {
    const path = readProcessLink(pid, name);
    if (!path?.startsWith("/") || path.endsWith(" (deleted)")) return undefined;
    if (hasOtherMounts) return findThroughMount(tree, `/proc/${pid}/${name}`, path);
    return relativeToTree(root, path);
  }
  for (const descriptor of listDescriptors(pid)) {
    if (ignored.includes(Number(descriptor))) continue;
    const path = placeInTree(`fd/${descriptor}`);
    // The mode of the link tells how the file was opened.
    const mode = path && unlessGone(() => lstatSync(`/proc/${pid}/fd/${descriptor}`).mode);
    if (mode && mode & WRITABLE) return { pid, writes: path };
  }
  return placeInTree("cwd") === undefined ? undefined : { pid };
}

function describe(pid: number): ProcessFacts | undefined {
  const status = readProcessStatus(pid);
  if (!status) return undefined;
  const streams = [0, 1, 2].map((descriptor) => readProcessLink(pid, `fd/${descriptor}`) ?? "");
  return {
    name: status.name,
    parent: status.parent,
    awaitsInput: status.isAsleep && (status.controlsJobs || isReadingInput(pid)),
    commandLine: readProcessFile(pid, "cmdline"),
    environment: readProcessFile(pid, "environ"),
    pipes: streams.map((stream) => (stream.startsWith("pipe:") ? stream : "")),
  };
}

export const procfsProcesses: ProcessTable = {
  list: listProcesses,
  describe,
  workingDirectory: (pid) => readProcessLink(pid, "cwd"),
  lookInto,
};

/**
 * Whether some process, of any user, has a part of a directory mounted. `mountinfo` gives that part's path within
 * its volume, which may begin otherwise than ours. So the directory is known by its name, which must be unique.
 */
export async function hasMountFrom(directory: string): Promise<boolean> {
  const [name, seen] = [`/${basename(directory)}/`, new Set<string>()];
  const yieldIfDue = yielder();
  for (const pid of listProcesses()) {
    const namespace = readProcessLink(pid, "ns/mnt") ?? String(pid);
    if (seen.has(namespace)) continue;
    const mounts = readProcessFile(pid, "mountinfo");
    if (mounts.includes(name)) return true;
    if (mounts) seen.add(namespace);
    await yieldIfDue();
  }
  return false;
}
