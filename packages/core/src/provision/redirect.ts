// A copy must never reach back into its source, or tests would run the source's code, and an edit would change the
// source's file. Three kinds of entry can: links, launchers, and the `.git` file of a nested checkout.

import {
  chmodSync,
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  truncateSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { posix } from "node:path";
import type { Context } from "../context.ts";
import { listSome } from "../protocol/lists.ts";
import { type BytePath, bufferOf, childOf, nameOf, parentOf, toBytes, toText } from "../system/byte-path.ts";
import { permissionsOf } from "../system/files.ts";
import type { ListedEntry } from "../system/listing.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { makeLink, moveDrivePath, readLinkType } from "../system/symlinks.ts";
import { TreeView } from "../system/tree-view.ts";
import { openUp, setMode } from "../system/trees.ts";
import { yielder } from "../system/yield.ts";
import {
  isKnownFile,
  isWindowsLauncher,
  MAX_LAUNCHER_BYTES,
  mayBeLauncher,
  SourceMentions,
} from "./launchers.ts";
import { PathFollower, staysWithin } from "./links.ts";
import { isPnpFile, MAX_PNP_BYTES, relocatePackages } from "./yarn-pnp.ts";

interface Move {
  /** The real path of the checkout that was copied from. */
  from: string;
  /** Where the new checkout is now. */
  tree: string;
}

function startsAsScript(file: Buffer): boolean {
  const [descriptor, start] = [openSync(file, "r"), Buffer.alloc(2)];
  try {
    readSync(descriptor, start);
    return start.toString() === "#!";
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined for anything but a launcher. A compiled one is read only if it is a virtual environment's. */
export function readLauncher(copy: TreeView, path: BytePath): string | undefined {
  const stats = copy.stat(path);
  if (!stats?.isFile() || stats.size > (isPnpFile(path) ? MAX_PNP_BYTES : MAX_LAUNCHER_BYTES))
    return undefined;
  if (!isKnownFile(path) && !startsAsScript(copy.at(path))) return undefined;
  const text = readFileSync(copy.at(path), "latin1");
  return text.includes("\0") && !isWindowsLauncher(path) ? undefined : text;
}

/** Redirects the entries of one new checkout. */
export class Redirector {
  readonly #ctx: Context;
  readonly #copy: TreeView;
  readonly #follower: PathFollower;
  readonly #mentions: SourceMentions;

  constructor(ctx: Context, { from, tree }: Move) {
    this.#ctx = ctx;
    this.#copy = new TreeView(tree);
    this.#follower = new PathFollower(withForwardSlashes(toBytes(from)));
    this.#mentions = new SourceMentions(from);
  }

  #mayReachBack(top: BytePath, { path, kind }: ListedEntry): boolean {
    if (kind === "link") {
      const isThere = this.#copy.stat(path)?.isSymbolicLink() === true;
      return (
        isThere && !staysWithin(top, path, withForwardSlashes(readlinkSync(this.#copy.at(path), "latin1")))
      );
    }
    if (kind !== "directory" && (path.endsWith("/.git") || isPnpFile(path))) return true;
    const text = mayBeLauncher(path, kind) && readLauncher(this.#copy, path);
    if (!text) return false;
    return isWindowsLauncher(path) ? this.#mentions.areInProgram(text) : this.#mentions.areIn(text);
  }

  /** Those entries of the copied directory `top` that `redirect` must see. This needs no final path. */
  async findSuspects(top: BytePath, batches: Iterable<ListedEntry[]>): Promise<BytePath[]> {
    const suspects: BytePath[] = [];
    const yieldIfDue = yielder(this.#ctx.signal);
    for (const entries of batches) {
      for (const entry of entries) {
        if (this.#mayReachBack(top, entry)) suspects.push(entry.path);
        const pause = yieldIfDue();
        if (pause) await pause;
      }
    }
    return suspects;
  }

  /** Deletes an entry, also from a read-only directory, and lets `make` put another in its place. */
  #replace(path: BytePath, make?: (place: Buffer) => void): void {
    const parent = this.#copy.at(parentOf(path));
    const stats = lstatSync(parent);
    openUp(parent, stats);
    unlinkSync(this.#copy.at(path));
    make?.(this.#copy.at(path));
    setMode(parent, permissionsOf(stats));
  }

  #redirectLink(path: BytePath, to: string): void {
    const target = withForwardSlashes(readlinkSync(this.#copy.at(path), "latin1"));
    const wanted =
      moveDrivePath(target, this.#follower.root, toBytes(to)) ?? this.#follower.retarget(path, target);
    const type = readLinkType(this.#copy.at(path));
    if (wanted !== target) this.#replace(path, (place) => makeLink(bufferOf(wanted), place, type));
  }

  /** A file that has no other link is written in place. To free its blocks would take far longer. */
  #rewrite(path: BytePath, text: string): void {
    const place = this.#copy.at(path);
    const stats = lstatSync(place);
    // An installed file may be a link to one in a package manager's cache.
    if (stats.nlink > 1) this.#replace(path, () => writeFileSync(place, "", { mode: 0o600 }));
    chmodSync(place, 0o600);
    writeFileSync(place, text, { encoding: "latin1", flag: "r+" });
    if (text.length < stats.size) truncateSync(place, text.length);
    chmodSync(place, permissionsOf(stats));
    utimesSync(place, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  }

  #redirectLauncher(path: BytePath, to: string): void {
    const text = readLauncher(this.#copy, path);
    if (!text) return;
    let wanted = this.#mentions.replace(path, text, to);
    if (isPnpFile(path))
      wanted = relocatePackages(path, wanted, this.#follower.root, withForwardSlashes(toBytes(to)));
    if (wanted === text) return;
    this.#rewrite(path, wanted);
    // Python would go on using the old compiled form of a module that has kept its time and its size.
    const compiled = childOf(parentOf(path), "__pycache__");
    if (!path.endsWith(".py") || !this.#copy.isDirectory(compiled)) return;
    for (const name of readdirSync(this.#copy.at(compiled), "latin1"))
      if (name.startsWith(nameOf(path).slice(0, -"py".length))) this.#replace(childOf(compiled, name));
  }

  #redirectWindowsLauncher(path: BytePath, to: string): void {
    const bytes = readLauncher(this.#copy, path) ?? "";
    const wanted = this.#mentions.replaceInProgram(path, bytes, to);
    if (wanted !== bytes) this.#rewrite(path, wanted);
  }

  /**
   * A `.git` file stays only if its git directory was copied too. Otherwise the copy would share a HEAD and an index
   * with the original, and so the file is deleted. Returns whether it stays.
   */
  #redirectGitFile(path: BytePath): boolean {
    const stats = this.#copy.stat(path);
    const text = stats && stats.size <= MAX_LAUNCHER_BYTES ? readFileSync(this.#copy.at(path), "latin1") : "";
    const target = text.match(/^gitdir: (.+)/)?.[1];
    if (!target) return true;
    const wanted = this.#follower.retarget(path, target);
    const isCopied = !posix.isAbsolute(wanted) && this.#copy.isDirectory(posix.join(parentOf(path), wanted));
    if (!isCopied) this.#replace(path);
    else if (wanted !== target) this.#rewrite(path, `gitdir: ${wanted}\n`);
    return isCopied;
  }

  /** Makes these files and links lead to the checkout at `to`. Each must still be as it was copied. */
  async redirect(paths: Iterable<BytePath>, to: string): Promise<void> {
    const detached: string[] = [];
    const yieldIfDue = yielder(this.#ctx.signal);
    for (const path of paths) {
      const stats = this.#copy.stat(path);
      if (stats?.isSymbolicLink()) this.#redirectLink(path, to);
      else if (!stats?.isFile()) continue;
      else if (nameOf(path) === ".git") {
        if (!this.#redirectGitFile(path)) detached.push(toText(parentOf(path)));
      } else if (isWindowsLauncher(path)) this.#redirectWindowsLauncher(path, to);
      else if (mayBeLauncher(path, stats.mode & 0o100 ? "executable" : "file"))
        this.#redirectLauncher(path, to);
      await yieldIfDue();
    }
    if (detached.length > 0)
      this.#ctx.warnings.push(
        `Copied without their .git files, because they would share a git directory with the original: ${listSome(detached)}.`,
      );
  }
}
