#include "scan.h"
#include "trees.h"

static void noteEntry(TreeSize& size, const Status& status, uint64_t user) {
  size.isCopyable &= status.owner == user && status.kind != Kind::Other;
  // An mtime can be set to the future, and a ctime moves with every new hard link, so the earlier one counts.
  const double changed = std::min(toMilliseconds(status.modified), toMilliseconds(status.changed));
  size.lastChangeMs = std::max(size.lastChangeMs, changed);
}

TreeSize measureTree(const Text& path, const std::vector<Text>& skip, const Stop& stop,
                     const VisitFile& visitFile) {
  std::mutex mutex;
  TreeSize total;
  const uint64_t user = currentUser();
  walk<Branch>({{nullptr, path}}, stop, [&](const Branch& branch, std::vector<Branch>& more) {
    const bool top = !branch.parent;
    const Listing listing = listIfReachable(branch);
    TreeSize size;
    if (top && listing.directory) ifReachable([&] { noteEntry(size, listing.directory->status(), user); });
    for (const Entry& entry : listing.entries) {
      if (top && std::find(skip.begin(), skip.end(), entry.name) != skip.end()) continue;
      ifReachable([&] {
        const Status status = listing.directory->status(entry.name.c_str());
        noteEntry(size, status, user);
        if (status.kind == Kind::Directory) return more.push_back({listing.directory, entry.name});
        size.files++;
        if (status.kind != Kind::File) return;
        size.bytes += status.size;
        if (visitFile) visitFile(*listing.directory, entry.name, status);
      });
    }
    const std::lock_guard lock(mutex);
    total.bytes += size.bytes;
    total.files += size.files;
    total.isCopyable &= size.isCopyable;
    total.lastChangeMs = std::max(total.lastChangeMs, size.lastChangeMs);
  });
  return total;
}
