# The whole suite on each system, with its temporary files on the volume that the job is named after.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  suite:
    name: ${{ matrix.volume }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        volume: [APFS, NTFS, ReFS 4K, ReFS 64K, Btrfs and XFS]
        node: [20, 24]
        include:
          - { volume: APFS, os: macos-latest }
          - { volume: NTFS, os: windows-latest }
          - { volume: ReFS 4K, os: windows-latest, cluster: 4096, integrity: "false" }
          - { volume: ReFS 64K, os: windows-latest, cluster: 65536, integrity: "true" }
          - { volume: Btrfs and XFS, os: ubuntu-latest }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run setup
      - name: Check that the addon was built
        run: node packages/native-clone/scripts/build-addon.js --required

      - name: Use APFS, which the runner's own disk is
        if: runner.os == 'macOS'
        run: |
          brew install git-crypt fish tmux
          for variable in TMPDIR WORKTREES_TEST_APFS WORKTREES_TEST_CASELESS; do
            echo "$variable=$RUNNER_TEMP" >> "$GITHUB_ENV"
          done

      - name: Use NTFS
        if: matrix.volume == 'NTFS'
        run: |
          for variable in TEMP TMP WORKTREES_TEST_CASELESS; do
            printf '%s=%s\n' "$variable" "$RUNNER_TEMP" >> "$GITHUB_ENV"
          done

      - name: Mount ReFS
        if: startsWith(matrix.volume, 'ReFS')
        shell: pwsh
        run: |
          $disk = New-VHD -Path "$env:RUNNER_TEMP\refs.vhdx" -SizeBytes 48GB -Dynamic | Mount-VHD -Passthru
          Initialize-Disk -Number $disk.DiskNumber
          $partition = New-Partition -DiskNumber $disk.DiskNumber -UseMaximumSize -AssignDriveLetter
          Format-Volume -Partition $partition -FileSystem ReFS -Force -Confirm:$false `
            -AllocationUnitSize ${{ matrix.cluster }} -SetIntegrityStreams $${{ matrix.integrity }}
          $folder = New-Item -ItemType Directory "$($partition.DriveLetter):\tests"
          foreach ($variable in "TEMP", "TMP", "WORKTREES_TEST_REFS", "WORKTREES_TEST_CASELESS") {
            "$variable=$($folder.FullName)" >> $env:GITHUB_ENV
          }

      - name: Test
        if: runner.os != 'Linux'
        run: npm test

      - name: Test on loop-mounted volumes
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y btrfs-progs xfsprogs exfat-fuse exfatprogs git-crypt zsh fish tmux
          sudo env "PATH=$PATH" bash scripts/with-volumes.sh npm test
