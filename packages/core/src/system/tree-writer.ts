import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type BytePath, below, parentOf } from "./byte-path.ts";
import { exists, statOf } from "./files.ts";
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
    await this.#clear(path);
    if (await transfer(from, below(this.root, path), this.#temporary)) this.#hasCopied = true;
  }

  async copy(from: string | Buffer, path: BytePath): Promise<void> {
    await this.#clear(path);
    await copyWhole(from, below(this.root, path), this.#temporary);
    this.#hasCopied = true;
  }

  /** Once this returns, the copies would survive a power cut, and so their originals may be deleted. */
  async flushCopies(): Promise<void> {
    if (this.#hasCopied) await flushTree(this.root);
  }

  async #clear(path: BytePath): Promise<void> {
    await this.#makeDirectory(parentOf(path));
    if (exists(below(this.root, path))) await deleteTree(below(this.root, path));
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
