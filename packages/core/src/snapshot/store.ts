import { closeSync, constants, openSync, readlinkSync, readSync } from "node:fs";
import { type Entry, objectHash } from "../git/entries.ts";
import { KiB } from "../protocol/bytes.ts";
import type { SavedEntry, SavedWriter } from "../registry/saved.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";
import type { TreeView } from "../system/tree-view.ts";
import type { YieldIfDue } from "../system/yield.ts";
import type { Item } from "./item.ts";

const CHUNK_BYTES = 256 * KiB;

/**
 * A directory comes before its contents. Among those, deletions come first: on a volume that ignores case,
 * deleting `a` after writing `A` would delete `A`.
 */
async function inOrderOfRestore(items: readonly Item[], yieldIfDue: YieldIfDue): Promise<Item[]> {
  // Sorted a directory at a time, since sorting very many at once would hold up the host.
  const byParent = new Map<BytePath, Item[]>();
  for (const item of items) {
    const parent = parentOf(item.path);
    if (!byParent.get(parent)?.push(item)) byParent.set(parent, [item]);
    await yieldIfDue();
  }
  const rank = ({ fate }: Item): number => Number(fate !== "absent");
  for (const siblings of byParent.values()) {
    siblings.sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
    await yieldIfDue();
  }
  return [...byParent.keys()].sort().flatMap((parent) => byParent.get(parent) ?? []);
}

/** Writes items to the registry as numbered entries. */
export class Store {
  readonly #buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  readonly #writer: SavedWriter;
  readonly #yieldIfDue: YieldIfDue;

  constructor(writer: SavedWriter, yieldIfDue: YieldIfDue) {
    this.#writer = writer;
    this.#yieldIfDue = yieldIfDue;
  }

  /** `hashed` is what git made of the files: where that is not their very bytes, we keep those too. */
  async add(
    location: SavedEntry["location"],
    view: TreeView,
    items: readonly Item[],
    hashed: readonly Entry[] = [],
  ): Promise<void> {
    const oids = new Map(hashed.map(({ path, oid }) => [path, oid]));
    for (const item of await inOrderOfRestore(items, this.#yieldIfDue)) {
      const { path, mode, mtimeMs } = item;
      const kind = await this.#kindOf(view, item, oids.get(path));
      const oid = kind === "blob" ? (oids.get(path) ?? null) : null;
      const number = this.#writer.entry({ location, path, kind, mode, mtimeMs, oid });
      if (kind === "link") this.#writer.chunk(number, 0, readlinkSync(view.at(path), "buffer"));
      if (kind === "file")
        await this.#read(view, path, (data, position) =>
          this.#writer.chunk(number, position, Buffer.from(data)),
        );
      await this.#yieldIfDue();
    }
    this.#writer.flush();
  }

  async #kindOf(view: TreeView, item: Item, oid: string | undefined): Promise<SavedEntry["kind"]> {
    if (item.fate !== "commit" && item.fate !== "keep") return item.role ?? item.fate;
    if (item.type === "link") return "link";
    if (!oid) return "file";
    const hash = objectHash(oid, "blob", item.size);
    await this.#read(view, item.path, (data) => hash.update(data));
    return hash.digest("hex") === oid ? "blob" : "file";
  }

  async #read(view: TreeView, path: BytePath, take: (data: Buffer, position: number) => void): Promise<void> {
    const file = openSync(view.at(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      for (let position = 0; ; await this.#yieldIfDue()) {
        const length = readSync(file, this.#buffer);
        if (length === 0) return;
        take(this.#buffer.subarray(0, length), position);
        position += length;
      }
    } finally {
      closeSync(file);
    }
  }
}
