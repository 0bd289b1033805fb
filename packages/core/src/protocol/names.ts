// The names of worktrees and of their branches.

export const NAME_PATTERN = /^[a-z0-9][a-z0-9-]{0,63}$/;
export const NAME_RULE =
  "Use 1 to 64 lowercase letters, digits and hyphens, starting with a letter or digit.";

/** Makes any text a valid name; empty when it has no letter or digit to keep. */
export function toName(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "")
    .slice(0, 64)
    .replace(/-$/, "");
}

export function nameOfPullRequest(number: number): string {
  return `pr-${number}`;
}

export const BRANCH_PREFIX = "openclaw";

/** The branch of a new worktree. A prefix that does not end in `/`, `-` or `_` is followed by a slash. */
export function branchOf(name: string, prefix: string = BRANCH_PREFIX): string {
  return /(^|[/_-])$/.test(prefix) ? prefix + name : `${prefix}/${name}`;
}
