// Small pieces of the sentences that core and the command line write.

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** The start of a worktree's or a commit's id, which is enough to name it in a command. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}
