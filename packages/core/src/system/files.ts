import { createHash } from "node:crypto";
import {
  accessSync,
  constants,
  createReadStream,
  lstatSync,
  type PathLike,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { errnoOf, WorktreeError } from "../errors.ts";
import { formatBytes, MiB } from "../protocol/bytes.ts";

/** The `type` that `statfs` gives. */
export const BTRFS_MAGIC = 0x9123683e;
const MAX_TEXT_BYTES = 16 * MiB;

function throwUnlessAbsent(error: unknown): undefined {
  if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return undefined;
  throw error;
}

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return throwUnlessAbsent(error);
  }
}

/** For work on an entry that another program may delete at any moment. */
export function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch(throwUnlessAbsent);
}

/** Only "it is not there" gives undefined: taking a denied read for absence would lose work. */
export function statOf(path: PathLike): Stats | undefined {
  return unlessAbsent(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function exists(path: PathLike): boolean {
  return statOf(path) !== undefined;
}

/** Whether two paths are hard links to one file. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => unlessAbsent(() => lstatSync(path, { bigint: true })));
  return first !== undefined && first.nlink > 1 && first.ino === second?.ino && first.dev === second.dev;
}

export function leadsToDirectory(path: PathLike): boolean {
  return unlessAbsent(() => statSync(path))?.isDirectory() ?? false;
}

export function leadsToFile(path: PathLike): boolean {
  return unlessAbsent(() => statSync(path))?.isFile() ?? false;
}

/** Whether the path is, or links to, a file that we may run. */
export function isExecutableFile(path: PathLike): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** For a file operation that may well fail, as when another process gets there first. */
export function succeeds(operation: () => void): boolean {
  try {
    operation();
    return true;
  } catch (error) {
    if (!errnoOf(error)) throw error;
    return false;
  }
}

export function readIfPresent(path: PathLike, encoding: BufferEncoding = "utf8"): string | undefined {
  return unlessAbsent(() => readFileSync(path, encoding));
}

export function listIfPresent(directory: string): string[] {
  return unlessAbsent(() => readdirSync(directory)) ?? [];
}

/** Reads a file that a person wrote, as bytes. */
export function readAuthored(path: string, code: "invalid-config" | "invalid-manifest"): string | undefined {
  const stats = statOf(path);
  // Every call looks for the settings, and a read that fails costs several times as much as that look.
  if (!stats) return undefined;
  if (stats.size > MAX_TEXT_BYTES) {
    throw new WorktreeError(code, `${path} is larger than ${formatBytes(MAX_TEXT_BYTES)}.`, "Shorten it.");
  }
  const bytes = readIfPresent(path, "latin1");
  if (bytes?.includes("\0")) {
    throw new WorktreeError(code, `${path} is UTF-16 or binary, not UTF-8.`, "Save it as UTF-8.");
  }
  return bytes;
}

/** Reads a file of gitignore patterns, as bytes. A missing file has none. */
export function readPatterns(path: string): string {
  const patterns = readAuthored(path, "invalid-manifest") ?? "";
  // The whole file would be taken for one pattern.
  if (patterns.includes("\r") && !patterns.includes("\n")) {
    const message = `${path} has CR line endings.`;
    throw new WorktreeError("invalid-manifest", message, "Save it with LF or CRLF line endings.");
  }
  return patterns;
}

/** Readers see the old content or the new, never a part. */
export function replaceFile(path: string, content: string, mode?: number): void {
  writeFileSync(`${path}.lock`, content, { mode });
  renameSync(`${path}.lock`, path);
}

export function nearestExisting(path: string): string {
  return exists(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** Whether we may change an entry's mode. */
export function isOurs({ uid }: Stats): boolean {
  return [0, uid, undefined].includes(process.getuid?.());
}

/** Its mode does not let us read it. It may still be possible to move it. */
export function isUnreadable(stats: Stats): boolean {
  const user = process.getuid?.();
  if (!user) return false;
  const shift = stats.uid === user ? 6 : process.getgroups?.().includes(stats.gid) ? 3 : 0;
  const needed = stats.isDirectory() ? 0o5 : 0o4;
  return ((stats.mode >> shift) & needed) !== needed;
}

export function permissionsOf(stats: Stats): number {
  return stats.mode & 0o7777;
}

/** A socket, a pipe or a device, which holds no data. */
export function isSpecial(stats: Stats): boolean {
  return !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink();
}

async function fingerprint(path: PathLike, stats: Stats): Promise<string> {
  if (stats.isSymbolicLink()) return `link to ${readlinkSync(path, "latin1")}`;
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** Whether two paths are files with the same bytes, or links with the same target. */
export async function haveSameContent(a: PathLike, b: PathLike): Promise<boolean> {
  const [first, second] = [statOf(a), statOf(b)];
  if (!first || first.size !== second?.size) return false;
  if ([first, second].some((stats) => stats.isDirectory() || isSpecial(stats) || isUnreadable(stats)))
    return false;
  if (first.isFile() && second.isFile() && first.size <= MiB) return readFileSync(a).equals(readFileSync(b));
  return (await fingerprint(a, first)) === (await fingerprint(b, second));
}
