import type { Shell } from "../shell/shells.ts";
import { EXECUTABLE } from "../terminal/text.ts";

// Each script passes the words up to the cursor to `__complete`, and offers files when that prints nothing.
// Candidates are never expanded or evaluated: a branch name can hold `$(…)`.
export const SCRIPTS: Record<Shell, string> = {
  bash: `_openclaw_worktrees() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("$(printf %q "$word")")
  done < <(${EXECUTABLE} __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _openclaw_worktrees ${EXECUTABLE}`,

  zsh: `_openclaw_worktrees() {
  local -a found
  found=(\${(f)"$(${EXECUTABLE} __complete -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
compdef _openclaw_worktrees ${EXECUTABLE}`,

  fish: `function __openclaw_worktrees
  set -l words (commandline -opc)
  set -l current (commandline -ct)
  set -l found (${EXECUTABLE} __complete -- $words[2..] "$current" 2>/dev/null)
  if set -q found[1]
    printf '%s\\n' $found
  else
    # A command that has no completions of its own gets fish's usual file names.
    complete -C "__openclaw_worktrees_files $current"
  end
end
complete -c ${EXECUTABLE} -f -a '(__openclaw_worktrees)'`,
};
