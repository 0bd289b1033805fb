// The comment on listTree in src/index.ts describes the text that this writes.
#include <map>

#include "../digest.h"
#include "../trees.h"
#include "../walk.h"
#include "posix.h"

namespace {

struct Folder {
  Branch branch;
  Text relative;
};

void addField(Text& group, char letter, uint64_t stamp, const Text& name) {
  group.push_back(letter);
  for (int shift = 60; shift >= 0; shift -= 4) group.push_back("0123456789abcdef"[(stamp >> shift) & 15]);
  group.append(name).push_back(0);
}

char letterOf(const Status& status) {
  return status.kind == Kind::Link ? 'l' : status.mode & S_IXUSR ? 'x' : 'f';
}

// An entry that has gone since its directory was read is left out. One that is closed to us is a failure.
template <class Step>
void unlessGone(Step step) {
  try {
    step();
  } catch (const Failure& failure) {
    if (failure.error != ENOENT && failure.error != ENOTDIR) throw;
  }
}

TreeListing listFolder(const Folder& folder, std::vector<Folder>& more) {
  TreeListing group;
  const auto directory = folder.branch.open();
  addField(group.text, 'd', digestEntry(directory->status()), folder.relative);
  for (const Entry& entry : directory->list()) {
    group.entries++;
    if (entry.kind == Kind::Directory) {
      addField(group.text, 'd', 0, entry.name);
      more.push_back({{directory, entry.name}, join(folder.relative, entry.name)});
      continue;
    }
    unlessGone([&] {
      const Status status = directory->status(entry.name.c_str());
      if (status.kind != Kind::File && status.kind != Kind::Link) return;
      if (status.kind == Kind::File) group.bytes += status.size;
      addField(group.text, letterOf(status), digestEntry(status), entry.name);
    });
  }
  group.text.push_back(0);
  return group;
}

}  // namespace

TreeListing listTree(const Text& path, const Stop& stop) {
  Directory::open(path);  // a missing root is a failure
  std::mutex mutex;
  std::map<Text, TreeListing> groups;
  walk<Folder>({{{nullptr, path}, {}}}, stop, [&](const Folder& folder, std::vector<Folder>& more) {
    unlessGone([&] {
      TreeListing group = listFolder(folder, more);
      const std::lock_guard lock(mutex);
      groups.emplace(folder.relative, std::move(group));
    });
  });

  TreeListing listing;
  for (const auto& [relative, group] : groups) {
    listing.text += group.text;
    listing.bytes += group.bytes;
    listing.entries += group.entries;
  }
  return listing;
}
