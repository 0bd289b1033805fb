// A seal is one of:
//   'V', the filesystem's own version of the tree
//   'L', a digest, then groups of: a directory's relative path, NUL, its names each with a NUL, NUL
// The digest is a sum over the status of every entry, so groups can be checked in any order, and a seal that
// has lost or gained anything no longer adds up.
#include <chrono>
#include <cstring>

#include "digest.h"
#include "trees.h"
#include "walk.h"

namespace {

constexpr Char kVersioned = 'V', kListed = 'L';
constexpr size_t kHeader = 1 + sizeof(uint64_t) / sizeof(Char);
constexpr size_t kNamesPerGroup = 256;  // lets threads share one huge directory

// Renaming the root moves its ctime, so the number of its entries stands in for that.
uint64_t digestRoot(const Directory& root) {
  const Status status = root.status();
  return digest({status.id, status.mode, status.modified, root.list().size()});
}

// An edit in the same clock tick as the entry's last change would leave its times as they are.
void outwaitClockTick(const Status& sample) {
  const bool wholeHundredths = sample.changed % 10'000'000 == 0;  // FAT, HFS+ and small ext inodes
  std::this_thread::sleep_for(std::chrono::milliseconds(wholeHundredths ? 2020 : 20));
}

struct Folder {
  Branch branch;
  Text relative;
};

Text sealListing(const Directory& root, const Stop& stop) {
  Text seal(kHeader, kListed);
  uint64_t total = digestRoot(root);
  std::mutex mutex;
  walk<Folder>({{{nullptr, root.path()}, {}}}, stop, [&](const Folder& folder, std::vector<Folder>& more) {
    const auto directory = folder.branch.open();
    const std::vector<Entry> entries = directory->list();
    Text groups;
    uint64_t sum = 0;
    for (size_t first = 0; first < entries.size(); first += kNamesPerGroup) {
      groups.append(folder.relative).push_back(0);
      for (size_t index = first; index < std::min(first + kNamesPerGroup, entries.size()); index++) {
        const Text& name = entries[index].name;
        const Status status = directory->status(name.c_str());
        sum += digestEntry(status);
        groups.append(name).push_back(0);
        if (status.kind == Kind::Directory) more.push_back({{directory, name}, join(folder.relative, name)});
      }
      groups.push_back(0);
    }
    std::lock_guard lock(mutex);
    seal += groups;
    total += sum;
  });
  std::memcpy(&seal[1], &total, sizeof total);
  return seal;
}

const Char* next(const Char* text) { return text + std::char_traits<Char>::length(text) + 1; }

bool checkListing(const Directory& root, const Text& seal, const Stop& stop) {
  const Text terminator(2, 0);
  std::vector<const Char*> groups;
  for (size_t start = kHeader; start < seal.size();) {
    const size_t end = seal.find(terminator, start);
    if (end == Text::npos || end == seal.find(Char{0}, start)) return false;
    groups.push_back(&seal[start]);
    start = end + terminator.size();
  }

  std::atomic<uint64_t> total{digestRoot(root)};
  walk(std::move(groups), stop, [&](const Char* group, std::vector<const Char*>&) {
    std::optional<Directory> below;
    const Directory& directory = *group ? below.emplace(root.lookup(group)) : root;
    uint64_t sum = 0;
    for (const Char* name = next(group); *name; name = next(name)) sum += digestEntry(directory.status(name));
    total += sum;
  });
  const uint64_t found = total;
  return std::memcmp(&seal[1], &found, sizeof found) == 0;
}

}  // namespace

Text sealTree(const Text& path, const Stop& stop) {
  const Directory root = Directory::open(path);
  platform::flush(root, stop);
  if (const auto version = platform::treeVersion(root)) return kVersioned + *version;
  Text seal = sealListing(root, stop);
  outwaitClockTick(root.status());
  return seal;
}

bool checkSeal(const Text& path, const Text& seal, bool justCloned, const Stop& stop) try {
  if (seal.size() < kHeader) return false;
  const Directory root = Directory::open(path);
  if (seal[0] != kVersioned) return seal[0] == kListed && checkListing(root, seal, stop);
  if (!justCloned) platform::flush(root, stop);
  return platform::treeVersion(root) == seal.substr(1);
} catch (const Failure&) {
  return false;
}
