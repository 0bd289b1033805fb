#!/usr/bin/env bash
# Runs a command with fresh Btrfs and XFS volumes and one that ignores letter case, named by WORKTREES_TEST_BTRFS,
# WORKTREES_TEST_XFS and WORKTREES_TEST_CASELESS. Needs root, btrfs-progs, xfsprogs, exfatprogs and exfat-fuse.
# A filesystem that the kernel has must mount, or this fails.
set -euo pipefail

directory=$(mktemp -d "${TMPDIR:-/var/tmp}/worktrees-volumes.XXXXXX")
chmod 755 "$directory"
clean_up() {
  for point in "$directory"/*/; do ! mountpoint -q "$point" || umount --lazy "$point"; done
  rm -rf --one-file-system "$directory"
}
trap clean_up EXIT

for type in btrfs xfs; do
  modprobe -q "$type" 2>/dev/null || true
  if ! grep -qw "$type" /proc/filesystems; then
    echo "NOT RUN: this kernel has no $type, so whatever needs it is skipped." >&2
    continue
  fi
  # The file is sparse. It must be large, because the disk reserve applies to it.
  truncate -s 48G "$directory/$type.img"
  "mkfs.$type" -q "$directory/$type.img" >/dev/null
  mkdir "$directory/$type"
  mount -o loop "$directory/$type.img" "$directory/$type"
  chmod 1777 "$directory/$type"
  export "WORKTREES_TEST_${type^^}=$directory/$type"
done

if [ -e /dev/fuse ] && command -v mount.exfat-fuse >/dev/null; then
  truncate -s 48G "$directory/caseless.img"
  mkfs.exfat "$directory/caseless.img" >/dev/null
  mkdir "$directory/caseless"
  mount -t exfat-fuse -o loop "$directory/caseless.img" "$directory/caseless" >/dev/null
  export WORKTREES_TEST_CASELESS=$directory/caseless
else
  echo "NOT RUN: there is no exfat-fuse or no /dev/fuse, so the letter-case suite is skipped." >&2
fi

"$@"
