// Moves files from a tree that has been used into new directories, if nothing of that use can come along.
#include "salvage.h"

#include <cstdio>

#include "../scan.h"
#include "lease.h"

namespace {

Stamp stampOf(const struct stat& info) {
  return {uint32_t(info.st_ino), uint32_t(info.st_ctim.tv_sec), uint32_t(info.st_ctim.tv_nsec)};
}

bool operator==(const Stamp& a, const Stamp& b) {
  return a.inode == b.inode && a.seconds == b.seconds && a.nanoseconds == b.nanoseconds;
}

// The kernel gives a write lease only on a file that nobody else has open or mapped, and makes anyone who
// opens it meanwhile wait.
Stamp moveIfUntouched(const Directory& from, const Directory& to, const char* name, const Stamp& expected) {
  const File file(check(openat(from.descriptor(), name, kReadFile), "open", from, name));
  struct stat before, after;
  if (!requestLease(file, F_WRLCK)) return {};
  check(fstat(file.descriptor, &before), "fstat", from, name);
  if (before.st_nlink != 1 || !(stampOf(before) == expected)) return {};

  check(renameat(from.descriptor(), name, to.descriptor(), name), "rename", from, name);
  // This look is by name, since another file may have taken the place of the one that we hold.
  const bool isSame = fstatat(to.descriptor(), name, &after, AT_SYMLINK_NOFOLLOW) == 0 &&
                      after.st_ino == before.st_ino && after.st_nlink == 1 && after.st_mode == before.st_mode;
  if (isSame && fcntl(file.descriptor, F_GETLEASE) == F_WRLCK) return stampOf(after);
  // Someone came for the file just now, and what they write belongs in the old tree.
  check(renameat2(to.descriptor(), name, from.descriptor(), name, RENAME_NOREPLACE), "rename", to, name);
  return {};
}

// The paths from `first` up to `last` lie in this directory, whose own path takes `prefix` bytes of each.
struct Folder {
  Branch from;
  std::shared_ptr<const Directory> toParent;
  Text toName;
  size_t first, last, prefix;
};

}  // namespace

std::vector<Stamp> moveUntouched(const Text& source, const Text& parent, const Text& name,
                                 const std::vector<Text>& paths, const std::vector<Stamp>& stamps,
                                 const Stop& stop) {
  std::vector<Stamp> moved(paths.size());
  const auto top = std::make_shared<const Directory>(Directory::resolve(parent));
  auto visit = [&](const Folder& folder, std::vector<Folder>& more) {
    if (folder.toParent != top) folder.toParent->makeDirectory(folder.toName);
    const auto to = std::make_shared<const Directory>(folder.toParent->child(folder.toName));
    std::shared_ptr<const Directory> from;
    ifReachable([&] { from = folder.from.open(); });
    for (size_t index = folder.first, end; from && index < folder.last; index = end) {
      const Text& path = paths[index];
      const size_t slash = path.find('/', folder.prefix);
      end = index + 1;
      if (slash == Text::npos) {
        ifReachable([&] { moved[index] = moveIfUntouched(*from, *to, &path[folder.prefix], stamps[index]); });
        continue;
      }
      while (end < folder.last && paths[end].compare(0, slash + 1, path, 0, slash + 1) == 0) end++;
      const Text child = path.substr(folder.prefix, slash - folder.prefix);
      more.push_back({{from, child}, to, child, index, end, slash + 1});
    }
  };
  walk<Folder>({{{nullptr, source}, top, name, 0, paths.size(), 0}}, stop, visit);
  return moved;
}
