/**
 * The Gateway words its advice for the command line. Each rule finds a sentence that names a command or a flag for
 * which the page has a control of its own, and gives the sentence that names the control. Other commands stay.
 */
const RULES: [RegExp, string][] = [
  [sentenceWith("openclaw-worktrees restore"), "Restore on its row brings it back."],
  [sentenceWith("openclaw-worktrees remove.* --force"), "It can still be removed, without a snapshot."],
  [sentenceWith("--stop"), "Wait for that to end, or end it yourself."],
  [/^First run: openclaw-worktrees remove .*/gm, "Remove that one first."],
  [/^First run: openclaw-worktrees purge .*/gm, "Purge that one first."],
  [/^If it was deleted, .* purge .*/gm, "If it was deleted, Purge on its row deletes what is left."],
  [/To run it again: openclaw-worktrees setup .*/g, "Its row has Run again."],
  [/^See them with: openclaw-worktrees list/gm, "The list shows those that there are."],
  [/ \(openclaw-worktrees list --status\)/g, ""],
  [/^Leave out --into/gm, "Empty the field Land on"],
  [/,? with --into\./g, " in the field Land on."],
  [/: --into (\S+)$/gm, " in the field Land on: $1"],
  [/with --squash -m <text>/g, "as a squash with a message"],
  [
    /run "openclaw-worktrees rewind \S+ (\d+)", and to undo it, "[^"]* (\d+)"/g,
    "rewind to checkpoint $1, and to undo it, to $2",
  ],
  [/without --squash/g, "without a squash"],
  [/^To work on it, use --branch \S+ Otherwise choose/gm, "Choose"],
];

/** A command runs to the end of its line, and its sentence begins after the last full stop before it. */
function sentenceWith(command: string): RegExp {
  return new RegExp(`(?<=^|\\. )[^.\\n]*${command}.*`, "gm");
}

export function inPageWords(text: string): string {
  return RULES.reduce((result, [pattern, words]) => result.replace(pattern, words), text);
}
