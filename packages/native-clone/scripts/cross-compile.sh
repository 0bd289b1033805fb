#!/usr/bin/env bash
# Compiles and links the addon for other systems with zig 0.15, into <folder>/<target>/native_clone.node.
# Usage: cross-compile.sh <folder> [darwin-arm64] [darwin-x64] [win32-x64]. With no target it takes all three.
set -euo pipefail
command -v zig >/dev/null || { echo "zig is not on PATH; see docs/development.md." >&2; exit 1; }
mkdir -p "${1:?Name a folder for the binaries.}"
folder=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- darwin-arm64 darwin-x64 win32-x64
cd "$(dirname "$0")/.."

for target; do
  mkdir -p "$folder/$target"
  macos=(native/posix/*.cc native/macos/*.cc -undefined dynamic_lookup)
  case $target in
    darwin-arm64) arguments=(-target aarch64-macos "${macos[@]}") ;;
    darwin-x64) arguments=(-target x86_64-macos "${macos[@]}") ;;
    win32-x64)
      zig dlltool -m i386:x86-64 -d node_modules/node-api-headers/def/node_api.def -l "$folder/node.lib"
      arguments=(-target x86_64-windows-gnu native/windows/*.cc "$folder/node.lib")
      ;;
    *) echo "There is no target $target." >&2; exit 1 ;;
  esac
  zig c++ -std=c++17 -O2 -s -shared -Wall -Wextra -Werror -Wno-nullability-completeness \
    -isystem node_modules/node-addon-api -isystem node_modules/node-api-headers/include \
    native/*.cc "${arguments[@]}" -o "$folder/$target/native_clone.node"
  echo "ok: compiles and links for $target"
done
