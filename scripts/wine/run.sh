#!/usr/bin/env bash
# Runs core's lifecycle and round-trip suites under wine, with the addon. Arguments go to vitest in their place.
# docs/platforms.md says what it needs. The steps:
# 1. Copy the project, and install its dependencies as Windows would get them.
# 2. Cross-compile the addon into that copy.
# 3. Set up wine, and run the addon's own check and then vitest in a Windows Node.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ $# -gt 0 ] || set -- lifecycle/ states.test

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
rm -rf "$project"/packages/*/{src,test,dist}
{ git ls-files -z --cached --others --exclude-standard; printf 'packages/native-clone/dist\0'; } |
  tar --create --null --ignore-failed-read --files-from=- | tar --extract --directory="$project"
# Wine does not resolve symbolic links, which pnpm's usual layout depends on.
pnpm=$(node -p 'require("./package.json").packageManager')
(cd "$project" && npx --yes "$pnpm" install --silent --frozen-lockfile --prefer-offline --ignore-scripts \
  --config.node-linker=hoisted --os=win32 --cpu=x64 --filter openclaw-worktrees --filter @openclaw/worktrees-core)

packages/native-clone/scripts/cross-compile.sh "$project/packages/native-clone/prebuilds" win32-x64

[ -d "$WINEPREFIX" ] || wine winecfg -v win10
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$random" ] || zig cc -target x86_64-windows-gnu -O2 -s -shared scripts/wine/random.c -ladvapi32 -o "$random"
WINEPATH="Z:$git_bin;Z:$(realpath -m "$git_bin/../../usr/bin")"
export WINEPATH=${WINEPATH//\//\\}

# Node under wine cannot have a Unix pipe as a standard stream, so it writes to a file that we follow. With its
# addresses randomised, a process now and then fails to start.
run_node() {
  : >"$work/output"
  (cd "$project/packages/$1" && shift && exec setarch -R wine "$node" "$@" </dev/null >>"$work/output" 2>&1) &
  local pid=$!
  tail --lines=+1 --follow --pid="$pid" "$work/output" | sed --unbuffered '/^wineserver crashed/q1' || kill -KILL "$pid"
  wait "$pid"
}
unset "${!WORKTREES_TEST_@}"
run_node native-clone test/wine-check.js
run_node core ../../node_modules/vitest/vitest.mjs run --pool=threads \
  --testTimeout=900000 --hookTimeout=900000 --reporter=verbose --reporter=../../scripts/lib/skipped-reporter.js "$@"
