// A checkpoint does not hold large files, or the work in submodules and nested repositories. Compared with it, all such
// work would look new, however old it is. So it is taken out of both sides, and named.

import { GITLINK } from "../../git/entries.ts";
import { type BytePath, isWithin } from "../../system/byte-path.ts";
import type { Change, Side } from "./side.ts";

/** Adds what it takes out to `notSaved`. */
export function withoutUnsaved({ commit, changes }: Side, notSaved: Set<BytePath>): Side {
  const isKept = ({ after, repository }: Change): boolean => {
    if (isWithin(notSaved, after.path)) return false;
    const inner = repository ?? (after.mode === GITLINK ? after.path : undefined);
    if (inner) notSaved.add(inner);
    return !inner;
  };
  return { commit, changes: changes.filter(isKept) };
}
