# A push to main keeps the changesets version pull request up to date. Starting this workflow by hand builds
# the addon for every platform and packs the packages with it; it publishes only when "publish" is ticked.
name: Release

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      publish:
        description: Publish to npm
        type: boolean
        default: false

concurrency: release

permissions:
  contents: read

jobs:
  version:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: pnpm install --frozen-lockfile --ignore-scripts
      - uses: changesets/action@v1
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}

  prebuild:
    if: github.event_name == 'workflow_dispatch'
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, since a binary needs at least the glibc that it was built on.
          - { target: linux-x64, os: ubuntu-22.04 }
          - { target: linux-arm64, os: ubuntu-22.04-arm }
          - { target: darwin-x64, os: macos-15-intel }
          - { target: darwin-arm64, os: macos-15 }
          - { target: win32-x64, os: windows-2022 }
          - { target: win32-arm64, os: windows-11-arm }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: pnpm install --frozen-lockfile --ignore-scripts
      - run: node packages/native-clone/scripts/build-addon.js --required
      - name: Load the binary
        run: node -e "require('./packages/native-clone/build/Release/native_clone.node')"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packages/native-clone/build/Release/native_clone.node
          if-no-files-found: error

  package:
    needs: prebuild
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      # Each artifact lands in a folder of its own name: prebuilds/<platform>-<arch>/.
      - uses: actions/download-artifact@v4
        with:
          path: packages/native-clone/prebuilds
      - run: npm test
      - name: Add the licence of the library that is compiled into the binaries
        run: cp node_modules/node-addon-api/LICENSE.md prebuilds/node-addon-api.LICENSE.md
        working-directory: packages/native-clone
      - run: npm run check:packages
      - run: pnpm --filter "./packages/*" pack --pack-destination "$RUNNER_TEMP/tarballs"
      - uses: actions/upload-artifact@v4
        with:
          name: tarballs
          path: ${{ runner.temp }}/tarballs
      - if: inputs.publish
        uses: changesets/action@v1
        with:
          publish: pnpm exec changeset publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
