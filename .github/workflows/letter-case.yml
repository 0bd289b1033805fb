# macOS volumes ignore letter case by default, so a runner's own disk serves the suite that Linux skips.
name: Letter case

on:
  push:
    branches: [main]
  pull_request:
    paths: ["packages/core/**", ".github/workflows/letter-case.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  snapshots:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: pnpm
      - name: Check that the disk ignores case
        run: touch "$RUNNER_TEMP/probe" && test -e "$RUNNER_TEMP/PROBE"
      - run: pnpm install --frozen-lockfile
      - run: pnpm run build --filter=@openclaw/worktrees-core
      - run: pnpm --filter @openclaw/worktrees-core exec vitest run letter-case
        env:
          WORKTREES_TEST_CASELESS: ${{ runner.temp }}
