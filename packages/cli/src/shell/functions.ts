// The function that stands in for the executable in a shell. See directory.ts for the other half.
// The path is only ever read as text, and the commands that cannot move the shell are passed straight on.

import { EXECUTABLE } from "../terminal/text.ts";
import { DIRECTORY_FILE, SUBSHELL_DEPTH } from "./directory.ts";
import type { Shell } from "./shells.ts";

const MOVING_COMMANDS = ["switch", "land", "remove", "rm", "rewind"];

// `command` and `builtin` get past the user's aliases for cat, rm and cd.
const BASH_AND_ZSH = `function ${EXECUTABLE} {
  case "\${1-}" in
    ${MOVING_COMMANDS.join("|")}) ;;
    *) command ${EXECUTABLE} "$@"; return ;;
  esac
  local file folder="" code=0 depth=\${BASH_SUBSHELL-\${ZSH_SUBSHELL-0}}
  file=$(command mktemp) || file=""
  ${DIRECTORY_FILE}="$file" ${SUBSHELL_DEPTH}="$depth" command ${EXECUTABLE} "$@" || code=$?
  if [ -n "$file" ]; then
    folder=$(command cat -- "$file")
    command rm -f -- "$file"
  fi
  if [ -n "$folder" ]; then builtin cd -- "$folder" || code=$?; fi
  return "$code"
}`;

// fish's own cd is a function, which keeps the history for `cd -`. fish has no subshells.
const FISH = `function ${EXECUTABLE}
  if not contains -- "$argv[1]" ${MOVING_COMMANDS.join(" ")}
    command ${EXECUTABLE} $argv
    return
  end
  set -l file (command mktemp)
  ${DIRECTORY_FILE}="$file" command ${EXECUTABLE} $argv
  set -l code $status
  set -l folder
  if test -n "$file"
    read -z folder <$file
    command rm -f -- $file
  end
  if test -n "$folder"
    cd $folder; or set code $status
  end
  return $code
end`;

export const FUNCTIONS: Record<Shell, string> = { bash: BASH_AND_ZSH, zsh: BASH_AND_ZSH, fish: FISH };
