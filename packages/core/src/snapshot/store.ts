import { readlinkSync } from "node:fs";
import type { SavedEntry, SavedWriter } from "../registry/saved.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";
import { modeWithType, readLinkType } from "../system/symlinks.ts";
import type { TreeView } from "../system/tree-view.ts";
import type { YieldIfDue } from "../system/yield.ts";
import { readChunks } from "./chunks.ts";
import type { Item } from "./item.ts";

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

function kindOf({ fate, role, type }: Item, oid: string | null): SavedEntry["kind"] {
  if (fate !== "commit" && fate !== "keep") return role ?? fate;
  if (type === "link") return "link";
  return oid ? "blob" : "file";
}

/** Writes items to the registry as numbered entries. */
export class Store {
  readonly #writer: SavedWriter;
  readonly #yieldIfDue: YieldIfDue;

  constructor(writer: SavedWriter, yieldIfDue: YieldIfDue) {
    this.#writer = writer;
    this.#yieldIfDue = yieldIfDue;
  }

  /** `blobs` names the files whose very bytes are in git, and so are not copied. */
  async add(
    location: SavedEntry["location"],
    view: TreeView,
    items: readonly Item[],
    blobs: ReadonlyMap<BytePath, string> = new Map(),
  ): Promise<void> {
    for (const item of await inOrderOfRestore(items, this.#yieldIfDue)) {
      const { path, mtimeMs } = item;
      const oid = blobs.get(path) ?? null;
      const kind = kindOf(item, oid);
      const mode = kind === "link" ? modeWithType(item.mode, readLinkType(view.at(path))) : item.mode;
      const number = this.#writer.entry({ location, path, kind, mode, mtimeMs, oid });
      if (kind === "link") this.#writer.chunk(number, 0, readlinkSync(view.at(path), "buffer"));
      if (kind === "file")
        await readChunks(view.at(path), this.#yieldIfDue, (data, position) =>
          this.#writer.chunk(number, position, Buffer.from(data)),
        );
      await this.#yieldIfDue();
    }
    this.#writer.flush();
  }
}
