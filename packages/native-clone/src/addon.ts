import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Failure, toSystemError } from "./errors.ts";

/** Each buffer has relative paths that end with a NUL. */
export interface Comparison {
  /** The positions in the list of the files that were changed, replaced or deleted. */
  touched: Uint32Array;
  /** The topmost entries that the list lacks, or has as another kind. */
  added: Buffer;
  /** The topmost directories that are gone. */
  missing: Buffer;
  changedDirectories: Buffer;
}

export type Backend = "btrfs" | "apfs" | "refs" | "reflink";
export type Capability = { backend: Backend } | { backend: null; reason: string };
export type TreeSize = { bytes: number; files: number; lastChangeMs: number; isCopyable: boolean };
export type JointSize = {
  trees: TreeSize[];
  holdings: { trees: number[]; bytes: number }[];
  mayMissClones: boolean;
};
export type TreeListing = { text: Buffer; bytes: number; entries: number };
/** A Buffer holds an absolute path, whose bytes need not be UTF-8 except on Windows. */
export type Path = string | Buffer;

export type LinkType = "file" | "dir" | "junction";

export interface ProcessDescription {
  name: string;
  parent: number;
  startedAtMs: number;
  /** Whether it is waiting for someone to type. Windows cannot tell, and says that it is. */
  awaitsInput: boolean;
  /** Each word of these two ends with a NUL. */
  commandLine: string;
  environment: string;
  /** Names for the pipes at its three standard streams, or "". An output is named like the input that it feeds. */
  pipes: string[];
}

export interface ProcessGroup {
  kill(): void;
  letOutliveUs(): void;
}

/** What the addon exports. Paths are absolute; a tree that is made or deleted is a parent and a name. */
export interface Addon {
  probe(directory: Path): Promise<Capability>;
  createTree(parent: Path, name: Path, backend: Backend): Promise<void>;
  cloneTree(source: Path, parent: Path, name: Path, backend: Backend, background: boolean): Promise<void>;
  /** Windows lacks this one. An empty `linkTo` means none, and the result is the number of bytes copied. */
  copyTree(source: Path, parent: Path, name: Path, linkTo: Path, background: boolean): Promise<number>;
  /** Windows lacks this one too. */
  listTree(path: Path, background: boolean): Promise<TreeListing>;
  flushTree(path: Path): Promise<void>;
  deleteTree(parent: Path, name: Path, keepWrittenSince: number | undefined): Promise<void>;
  /** Each path in the result ends with a NUL. They are in the system's encoding, which is UTF-16 on Windows. */
  findWritten(path: Path, since: number, skip: Path[]): Promise<Buffer>;
  measureTree(path: Path, skip: string[]): Promise<TreeSize>;
  measureTogether(paths: Path[]): Promise<JointSize>;
  sealTree(path: Path): Promise<Buffer>;
  checkSeal(path: Path, seal: Buffer, justCloned: boolean): Promise<boolean>;
  watchSeal(path: Path, seal: Buffer): Promise<{ isQuiet(): boolean; close(): Promise<void> } | null>;
  /** These four exist on macOS and Windows. Their paths are in the system's encoding. */
  listProcesses?(): number[];
  describeProcess?(pid: number): ProcessDescription | undefined;
  readWorkingDirectory?(pid: number): Buffer;
  listWrittenFiles?(pid: number): { descriptor: number; path: Buffer }[];
  /** These three exist only on Windows. */
  findHolders?(path: Path): number[];
  readLinkType?(path: Path): LinkType | undefined;
  groupProcess?(pid: number): ProcessGroup | undefined;
  /** This exists only on macOS. */
  cloneFile(source: Path, destination: Path): Promise<void>;
  /** The rest exist only on Linux. */
  compareTree(
    root: Path,
    text: Buffer,
    table: Uint32Array,
    since: number,
    isComplete: boolean,
  ): Promise<Comparison>;
  moveUntouched(
    source: Path,
    parent: Path,
    name: Path,
    paths: Buffer,
    stamps: Uint32Array,
    background: boolean,
  ): Promise<Uint32Array>;
  startProcess(
    candidates: string[],
    args: string[],
    environment: string[],
    directory: string,
  ): Promise<[pid: number, stdin: number, stdout: number, stderr: number]>;
  awaitProcess(pid: number): Promise<{ code: number; signal: number }>;
}

type Loaded = { addon: Addon } | { addon: null; reason: string };

const PACKAGE = "@openclaw/worktrees-native-clone";
let loaded: Loaded | undefined;

export function loadAddon(): Loaded {
  loaded ??= load();
  return loaded;
}

export async function run<T>(start: (addon: Addon) => Promise<T>): Promise<T> {
  const loaded = loadAddon();
  if (!loaded.addon) throw Object.assign(new Error(loaded.reason), { code: "ENOADDON" });
  return start(loaded.addon).catch((failure: Failure) => {
    throw toSystemError(failure);
  });
}

function load(): Loaded {
  const require = createRequire(import.meta.url);
  const root = packageFolder(require);
  const target = `${process.platform}-${process.arch}`;
  let cause: string | undefined;
  for (const folder of [join("prebuilds", target), join("build", "Release")]) {
    const binary = join(root, folder, "native_clone.node");
    if (!existsSync(binary)) continue;
    try {
      return { addon: require(binary) };
    } catch (error) {
      cause = `it does not load: ${(error as Error).message}`;
    }
  }
  cause ??= whyNotBuilt(root);
  return {
    addon: null,
    reason: `There is no native addon for ${target} (${cause}). Install CMake and a C++ compiler, then run "npm run install" in ${root}.`,
  };
}

/** A bundle that inlines this module either depends on the package or carries `prebuilds/` beside its `dist/`. */
function packageFolder(require: NodeJS.Require): string {
  try {
    return dirname(require.resolve(`${PACKAGE}/package.json`));
  } catch {
    return fileURLToPath(new URL("..", import.meta.url));
  }
}

function whyNotBuilt(root: string): string {
  try {
    return `the build failed: ${readFileSync(join(root, "build", "failure.txt"), "utf8")}`;
  } catch {
    return "it was never built; the package manager may have skipped its install script";
  }
}
