/**
 * The Gateway words its advice for the command line. Each rule finds a sentence that names a command or a flag for
 * which the page has a control of its own, and gives the sentence that names the control. Other commands stay.
 * A text can also hold paths and a script's output, so a rule must match our own words and not only the flag.
 */
const RULES: [RegExp, string][] = [
  [
    /(First run|Bring it back with|To get it back): openclaw-worktrees restore \S+$/gm,
    "Restore on its row brings it back.",
  ],
  [/^Run: openclaw-worktrees remove \S+ --force$/gm, "It can still be removed, without a snapshot."],
  [
    /^If it was deleted, .* remove --force \S+$/gm,
    "It can still be removed, without a snapshot. That deletes its files.",
  ],
  [/^Wait for that to end, or have it ended.* --stop.*/gm, "Wait for that to end, or end it yourself."],
  [/^First run: openclaw-worktrees remove .*/gm, "Remove that one first."],
  [/^First run: openclaw-worktrees purge .*/gm, "Purge that one first."],
  [/^If it was deleted, .* purge .*/gm, "If it was deleted, Purge on its row deletes what is left."],
  [/To run it again: openclaw-worktrees setup .*/g, "Its row has Run again."],
  [/^See them with: openclaw-worktrees list/gm, "The list shows those that there are."],
  [/ \(openclaw-worktrees list --status\)/g, ""],
  [/^Leave out --into/gm, "Empty the field Land on"],
  [/(to land on|name another),? with --into\./g, "$1 in the field Land on."],
  [/^(Name the local branch): --into (\S+)$/gm, "$1 in the field Land on: $2"],
  [/with --squash -m <text>/g, "as a squash with a message"],
  [
    /run "openclaw-worktrees rewind \S+ (\d+)", and to undo it, "[^"]* (\d+)"/g,
    "rewind to checkpoint $1, and to undo it, to $2",
  ],
  [/^Land it without --squash/gm, "Land it without a squash"],
  [/^To work on it, use --branch \S+ Otherwise choose/gm, "Choose"],
];

export function inPageWords(text: string): string {
  return RULES.reduce((result, [pattern, words]) => result.replace(pattern, words), text);
}
