import type { BytePath } from "./byte-path.ts";

/** A process that has its working directory in a tree, or a file there open for writing. */
export interface ProcessInTree {
  pid: number;
  /** The first such file. */
  writes?: BytePath;
}

export interface ProcessFacts {
  name: string;
  parent: number;
  /** It has a prompt or is reading its input, and is not waiting for a command, a signal or a timer. */
  awaitsInput: boolean;
  /** Each word of these two ends with a NUL. */
  commandLine: string;
  environment: string;
  /** Names for the pipes at its standard streams, or "". An output is named like the input that it feeds. */
  pipes: string[];
}

/** What a system tells of other processes. One that has ended, or is hidden from us, gives undefined. */
export interface ProcessTable {
  list(): number[];
  describe(pid: number): ProcessFacts | undefined;
  workingDirectory(pid: number): BytePath | undefined;
  /** `tree` is a real path. The descriptors in `ignored` do not count as open files. */
  lookInto(pid: number, tree: string, ignored: number[]): ProcessInTree | undefined;
}

/** The rest of a real path that is at or below `tree`. */
export function relativeToTree(tree: BytePath, path: BytePath | undefined): BytePath | undefined {
  return path !== undefined && `${path}/`.startsWith(`${tree}/`) ? path.slice(tree.length + 1) : undefined;
}
