import { lstatSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type BytePath, below, parentOf } from "./byte-path.ts";
import { statOf } from "./files.ts";
import { copyWhole, deleteEntry, deleteTree, flushTree, openUp, transfer } from "./trees.ts";

/** Puts files and trees at paths below a root, each whole or not at all, in the place of whatever is there. */
export class TreeWriter {
  readonly root: string;
  readonly #temporary: string;
  #hasCopied = false;

  constructor(root: string) {
    this.root = root;
    this.#temporary = join(root, ".openclaw-copying");
  }

  /** Across volumes, Btrfs subvolumes included, this makes a copy, and `from` stays. */
  async move(from: string | Buffer, path: BytePath): Promise<void> {
    await this.#clear(from, path);
    if (await transfer(from, below(this.root, path), this.#temporary)) this.#hasCopied = true;
  }

  async copy(from: string | Buffer, path: BytePath): Promise<void> {
    await this.#clear(from, path);
    await copyWhole(from, below(this.root, path), this.#temporary);
    this.#hasCopied = true;
  }

  /** Deletes the half-made copy that a process has left if it died in `move` or `copy`. */
  deleteTemporary(): Promise<void> {
    return deleteEntry(this.#temporary);
  }

  /** Once this returns, the copies would survive a power cut, and so their originals may be deleted. */
  async flushCopies(): Promise<void> {
    if (this.#hasCopied) await flushTree(this.root);
  }

  /** A file that is to replace a file does so by its rename, so the old one stays if anything fails. */
  async #clear(from: string | Buffer, path: BytePath): Promise<void> {
    const isDirectory = lstatSync(from).isDirectory();
    await this.#makeDirectory(parentOf(path));
    const old = statOf(below(this.root, path));
    if (old && (isDirectory || old.isDirectory())) await deleteTree(below(this.root, path));
  }

  /** Makes a path a real directory that we can write in, so that no write below it passes through a link. */
  async #makeDirectory(path: BytePath): Promise<void> {
    if (path !== "") await this.#makeDirectory(parentOf(path));
    const place = below(this.root, path);
    const stats = statOf(place);
    if (stats?.isDirectory()) return openUp(place, stats);
    await deleteEntry(place);
    mkdirSync(place, { recursive: true });
  }
}
