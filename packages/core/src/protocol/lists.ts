import type { RemoveResult } from "./results.ts";

const NAMED_LOSSES = 20;

/** Names the first few of many things in a sentence, and counts the rest. */
export function listSome(names: readonly string[], most = 5): string {
  const named = names.slice(0, most).join(", ");
  return names.length > most ? `${named} and ${names.length - most} more` : named;
}

/** Sentences that say what a removal gave up, for a caller whose result has no room for the lists. */
export function describeLosses({
  discarded,
  keptRefs,
}: Pick<RemoveResult, "discarded" | "keptRefs">): string[] {
  return [
    ...(discarded.length > 0 ? [`Dropped: ${listSome(discarded, NAMED_LOSSES)}.`] : []),
    ...(keptRefs?.length ? [`Its commits are kept under ${listSome(keptRefs, NAMED_LOSSES)}.`] : []),
  ];
}
