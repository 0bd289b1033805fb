import type { Dirent, Stats } from "node:fs";
import { readdir } from "node:fs/promises";
import { type BytePath, below, childOf, nameOf, parentOf } from "./byte-path.ts";
import { isUnreadable, statOf } from "./files.ts";

/** Reads a directory tree by relative path, and never through a symbolic link. */
export class TreeView {
  readonly root: string;
  readonly #directories = new Map<BytePath, boolean>([["", true]]);
  readonly #open = new Map<BytePath, boolean>([["", true]]);
  readonly #listings = new Map<BytePath, Set<BytePath>>();

  constructor(root: string) {
    this.root = root;
  }

  at(path: BytePath): Buffer {
    return below(this.root, path);
  }

  /**
   * Undefined when the path is absent, or anything above it is not a real directory. In a directory whose
   * children were listed, only the listed spelling is there, even on a volume that ignores case.
   */
  stat(path: BytePath): Stats | undefined {
    if (!this.isDirectory(parentOf(path))) return undefined;
    if (path !== "" && this.#listings.get(parentOf(path))?.has(nameOf(path)) === false) return undefined;
    const stats = statOf(this.at(path));
    if (stats?.isDirectory()) this.#directories.set(path, true);
    return stats;
  }

  isDirectory(path: BytePath): boolean {
    let known = this.#directories.get(path);
    if (known === undefined) {
      known = this.stat(path)?.isDirectory() ?? false;
      this.#directories.set(path, known);
    }
    return known;
  }

  subdirectoriesAmong(paths: BytePath[]): BytePath[] {
    return paths.filter((path) => this.isDirectory(path));
  }

  /** Whether it is a directory, and neither it nor one above it is closed to us. */
  canEnter(path: BytePath): boolean {
    let known = this.#open.get(path);
    if (known === undefined) {
      const stats = this.canEnter(parentOf(path)) ? this.stat(path) : undefined;
      known = stats?.isDirectory() === true && !isUnreadable(stats);
      this.#open.set(path, known);
    }
    return known;
  }

  entries(path: BytePath): Promise<Dirent[]> {
    return readdir(this.at(path), { encoding: "latin1", withFileTypes: true });
  }

  async children(path: BytePath): Promise<BytePath[]> {
    const names = await readdir(this.at(path), "latin1");
    this.#listings.set(path, new Set(names));
    return names.map((name) => childOf(path, name));
  }
}
