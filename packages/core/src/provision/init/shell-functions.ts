// The functions of the setup script that `init` writes. A script gets only those that it calls.

export const SHELL_FUNCTIONS = {
  needs_install: `# The copied dependencies serve, unless the lockfile ($1) differs from the source's or their folder ($2) is missing.
needs_install() {
  [ -f "$1" ] && ! { [ -e "\${2:-.}" ] && cmp -s "$1" "$OPENCLAW_SOURCE_TREE_PATH/$1"; }
}
`,

  is_stale: `# The source may have pulled its lockfile ($1) and not installed it. All is well if a file that an install wrote there
# ($3 and on) is no older, and was copied here. Otherwise the command $2 says whether that file matches the lockfile.
is_stale() {
  lockfile=$1 matches=$2 from=$OPENCLAW_SOURCE_TREE_PATH found=
  shift 2
  for record; do
    [ -f "$lockfile" ] && [ -e "$record" ] || continue
    found=$record
    [ "$from/$lockfile" -nt "$from/$record" ] && continue
    { [ -d "$record" ] || cmp -s "$record" "$from/$record"; } && return 1
  done
  [ -n "$found" ] && ! "$matches" "$lockfile" "$found" 2>/dev/null &&
    echo "Installing, because the copied dependencies may be older than $lockfile."
}
`,

  npm_matches: `# npm records what it has installed in the lockfile's own form, without the packages for other systems.
npm_matches() {
  node -e '
    const [wanted, installed] = process.argv.slice(1).map((file) => require(file).packages);
    const differs = (a, b) => (a && b ? ["version", "resolved"].some((key) => a[key] && a[key] !== b[key]) : !a?.optional);
    const paths = Object.keys(wanted).concat(Object.keys(installed)).filter((path) => path.includes("node_modules/"));
    process.exit(paths.some((path) => differs(wanted[path], installed[path])) ? 1 : 0);
  ' "$1" "$2"
}
`,

  pnpm_matches: `# pnpm keeps a copy of the lockfile that it has installed.
pnpm_matches() {
  cmp -s "$1" "$2"
}
`,

  yarn_matches: `# Yarn 1 records the address of each package in the lockfile that it has installed.
yarn_matches() {
  awk -F '"' '
    NR == FNR { if (index($4, "://")) installed[$4]; next }
    /^  resolved "/ && index($2, "://") { wanted[$2]; if (!($2 in installed)) exit 1 }
    END { for (address in installed) if (!(address in wanted)) exit 1 }
  ' "$2" "$1"
}
`,

  pip_install: `# Installs into the virtual environment $1. One that uv has made has no pip, and one on Windows has no bin.
pip_install() {
  [ -d "$1" ] || python3 -m venv "$1"
  if [ -d "$1/bin" ]; then python=$1/bin/python; else python=$1/Scripts/python.exe; fi
  if grep -q '^uv = ' "$1/pyvenv.cfg"; then
    uv pip install --python "$python" -r requirements.txt
  else
    "$python" -m pip install -r requirements.txt
  fi
}
`,
};

export type ShellFunction = keyof typeof SHELL_FUNCTIONS;
