// git converts some files as it stores them, through a filter or by their line ends, and cannot always give back
// the same bytes. So such a file is saved twice: as git has it in the snapshot commit, and as it is.

import { type Entry, objectHash } from "../git/entries.ts";
import type { BytePath } from "../system/byte-path.ts";
import type { TreeView } from "../system/tree-view.ts";
import type { YieldIfDue } from "../system/yield.ts";
import { readChunks } from "./chunks.ts";
import type { Item } from "./item.ts";
import { type Allowance, pastAllowance } from "./overflow.ts";

export interface Conversions {
  /** The blob of each file that git stores byte for byte. */
  blobs: Map<BytePath, string>;
  /** The converted files that the registry has no room for, with the fate of being set aside. */
  overflow: Item[];
}

/** `hashed` is what git made of the files. */
export async function findConversions(
  view: TreeView,
  items: ReadonlyMap<BytePath, Item>,
  hashed: readonly Entry[],
  allowance: Allowance,
  yieldIfDue: YieldIfDue,
): Promise<Conversions> {
  const [blobs, converted] = [new Map<BytePath, string>(), [] as Item[]];
  for (const { path, oid } of hashed) {
    const item = items.get(path);
    if (item?.type !== "file") continue;
    const hash = objectHash(oid, "blob", item.size);
    await readChunks(view.at(path), yieldIfDue, (data) => hash.update(data));
    if (hash.digest("hex") === oid) blobs.set(path, oid);
    else converted.push(item);
    await yieldIfDue();
  }
  const overflow = pastAllowance(converted, allowance);
  return { blobs, overflow: overflow.map((item) => ({ ...item, fate: "aside" })) };
}
