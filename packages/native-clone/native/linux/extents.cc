// Finds cloned data by asking the filesystem where on the volume each part of a file lies.
#include <linux/btrfs.h>
#include <linux/fiemap.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cstring>

#include "../digest.h"
#include "backends.h"

namespace {

constexpr uint32_t kExtentsPerCall = 64;

class NoClones : public CloneFinder {
  bool find(const Directory&, const Text&, const Status&, std::vector<Piece>&) const override { return true; }
};

class ExtentMap : public CloneFinder {
 public:
  explicit ExtentMap(uint64_t volume) : volume_(volume) {}

  bool find(const Directory& directory, const Text& name, const Status& status,
            std::vector<Piece>& pieces) const override {
    const int descriptor = openat(directory.descriptor(), name.c_str(), kReadFile);
    if (descriptor < 0) return errno == ENOENT;
    const File file(descriptor);
    alignas(fiemap) char buffer[sizeof(fiemap) + kExtentsPerCall * sizeof(fiemap_extent)];
    fiemap* map = reinterpret_cast<fiemap*>(buffer);
    for (uint64_t offset = 0; offset < status.size;) {
      std::memset(buffer, 0, sizeof(fiemap));
      map->fm_start = offset;
      map->fm_length = status.size - offset;
      map->fm_extent_count = kExtentsPerCall;
      if (ioctl(file.descriptor, FS_IOC_FIEMAP, map) < 0) return false;
      for (uint32_t index = 0; index < map->fm_mapped_extents; index++) {
        const fiemap_extent& extent = map->fm_extents[index];
        add(extent, status, pieces);
        offset = extent.fe_logical + extent.fe_length;
      }
      if (map->fm_mapped_extents < kExtentsPerCall) break;
    }
    return true;
  }

 private:
  void add(const fiemap_extent& extent, const Status& status, std::vector<Piece>& pieces) const {
    if (extent.fe_logical >= status.size) return;
    const uint64_t length = std::min<uint64_t>(extent.fe_length, status.size - extent.fe_logical);
    const uint32_t flags = extent.fe_flags;
    // Btrfs keeps a small file beside its inode, at no address. A snapshot has the same inode and times.
    if (flags & FIEMAP_EXTENT_DATA_INLINE) return pieces.push_back({digestEntry(status), 0, length});
    if (!(flags & FIEMAP_EXTENT_SHARED) || flags & FIEMAP_EXTENT_UNKNOWN) {
      if (status.links > 1) pieces.push_back({identityOf(status), extent.fe_logical, length});
      return;
    }
    // A compressed extent is shorter on the volume than its length, which would run into its neighbours.
    if (flags & FIEMAP_EXTENT_ENCODED) {
      return pieces.push_back({digest({volume_, extent.fe_physical}), 0, length});
    }
    pieces.push_back({volume_, extent.fe_physical, length});
  }

  const uint64_t volume_;
};

// Each Btrfs subvolume has a device number of its own, though they share the volume's blocks.
uint64_t identifyBtrfs(const Directory& root) {
  btrfs_ioctl_fs_info_args info{};
  check(ioctl(root.descriptor(), BTRFS_IOC_FS_INFO, &info), "BTRFS_IOC_FS_INFO", root);
  uint64_t halves[2];
  std::memcpy(halves, info.fsid, sizeof halves);
  return digest({halves[0], halves[1]});
}

}  // namespace

std::unique_ptr<CloneFinder> platform::cloneFinder(const Directory& root) {
  switch (filesystemType(root)) {
    case EXT4_SUPER_MAGIC:
    case TMPFS_MAGIC:
      return std::make_unique<NoClones>();
    case BTRFS_SUPER_MAGIC:
      return std::make_unique<ExtentMap>(identifyBtrfs(root));
    case XFS_SUPER_MAGIC:
      return std::make_unique<ExtentMap>(digest({root.status().volume}));
    default:
      return nullptr;
  }
}
