#!/usr/bin/env bash
# Runs core's lifecycle and round-trip suites under wine, with the addon. Arguments go to vitest in their place.
# docs/platforms.md says what it needs. The steps:
# 1. Copy the project, and install its dependencies as Windows would get them.
# 2. Cross-compile the addon into that copy.
# 3. Set up wine, and run the addon's own check and then vitest in a Windows Node.
set -euo pipefail
cd "$(dirname "$0")/../.."
# Programs start slowly under wine, so `every-verb` stands for the longer suites of lifecycle/.
[ $# -gt 0 ] || set -- lifecycle/{any-system,every-verb,create,remove,runs,round-trip}.test \
  snapshot/{{file,index,history,nested,random}-states,outside-git,repositories}.test

fail() { echo "$1; see docs/platforms.md." >&2; exit 1; }
for tool in zig wine; do command -v "$tool" >/dev/null || fail "$tool is not on PATH"; done
[ -f "${WINDOWS_NODE:-}" ] || fail "Set WINDOWS_NODE to the node.exe of Node 22.14 or later"
[ -f "${WINDOWS_GIT:-}" ] || fail "Set WINDOWS_GIT to the mingw64/bin/git.exe of Git for Windows"
[ -f packages/native-clone/dist/index.js ] || fail "Run npm run setup first"
node=$(realpath "$WINDOWS_NODE")
git_bin=$(dirname "$(realpath "$WINDOWS_GIT")")

# A folder that WINE_FOLDER names is kept, which makes the next run start sooner.
work=$(realpath "${WINE_FOLDER:-$(mktemp -d)}")
project=$work/project
# Without consoles, each git starts one process and not two.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,conhost.exe=" LC_ALL=C.UTF-8
clean_up() {
  wineserver --kill || true
  [ -n "${WINE_FOLDER:-}" ] || rm -rf "$work"
}
trap clean_up EXIT

mkdir -p "$project"
find "$project" -name node_modules -prune -o -type f -exec rm {} +
{ git ls-files -z --cached --others --exclude-standard; printf 'packages/native-clone/dist\0'; } |
  tar --create --null --ignore-failed-read --files-from=- | tar --extract --directory="$project"
# Wine does not resolve symbolic links, which pnpm's usual layout depends on.
pnpm=$(node -p 'require("./package.json").packageManager')
(cd "$project" && npx --yes "$pnpm" install --loglevel=error --frozen-lockfile --prefer-offline --ignore-scripts \
  --config.node-linker=hoisted --os=win32 --cpu=x64 --filter openclaw-worktrees --filter @openclaw/worktrees-core)

packages/native-clone/scripts/cross-compile.sh "$project/packages/native-clone/prebuilds" win32-x64

[ -d "$WINEPREFIX" ] || wine winecfg -v win10
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$random" ] || zig cc -target x86_64-windows-gnu -O2 -s -shared scripts/wine/random.c -ladvapi32 -o "$random"
WINEPATH="Z:$git_bin;Z:$(realpath -m "$git_bin/../../usr/bin");Z:$(dirname "$node")"
export WINEPATH=${WINEPATH//\//\\}

# If the server died, its programs would wait for ever, so we watch it.
wineserver --wait
zig cc -O2 -s -shared scripts/wine/late-free.c -o "$work/late-free.so"
LD_PRELOAD=$work/late-free.so wineserver --persistent
wineserver --wait &
server=$!

# Node under wine cannot have a Unix pipe as a standard stream, so it writes to a file that we follow. With its
# addresses randomised, a process now and then fails to start.
run_node() {
  : >"$work/output"
  (cd "$project/packages/$1" && shift && exec setarch -R wine "$node" "$@" </dev/null >>"$work/output" 2>&1) &
  local pid=$! ended status=0
  tail --lines=+1 --follow --pid="$pid" "$work/output" &
  local follower=$!
  wait -n -p ended "$pid" "$server" || status=$?
  if [ "$ended" = "$server" ]; then
    kill -KILL "$pid"
    fail "Wine's server has died"
  fi
  wait "$follower"
  return "$status"
}
unset "${!WORKTREES_TEST_@}"
# The property tests try few sequences, again for the sake of time.
export WORKTREES_TEST_RUNS=3
run_node native-clone test/wine-check.js
run_node core ../../node_modules/vitest/vitest.mjs run --maxWorkers=$(($(nproc) + 2)) \
  --testTimeout=900000 --hookTimeout=900000 --reporter=verbose --reporter=../../scripts/lib/skipped-reporter.js "$@"
# A program that wine itself ends has the status 0 too.
grep --quiet 'Test Files' "$work/output" || fail "The tests were cut short"
