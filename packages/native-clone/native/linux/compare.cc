// Compares a tree with a sorted list of its files:
// 1. Read the status of each file and directory, to find the directories in or below which anything differs.
// 2. List those, and say what differs. If the list is not complete, this is the only step, and lists all.
#include "compare.h"

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "../walk.h"

namespace {

using TextView = std::string_view;

// The files from `first` up to `last` lie below this directory.
struct Folder {
  Branch branch;
  Text prefix;  // its relative path and a slash, or nothing for the root
  size_t first, last;
};

// A file in a folder, or a directory there with the files below it. A NUL follows the name of a file.
struct Child {
  TextView name;
  bool isDirectory;
  size_t first, last;
};

// False if the entry is not there. Any other failure ends the comparison, which would be wrong.
template <class Step>
bool unlessAbsent(Step step) {
  try {
    step();
    return true;
  } catch (const Failure& failure) {
    if (failure.error != ENOENT && failure.error != ENOTDIR) throw;
    return false;
  }
}

void note(Text& list, TextView prefix, TextView name) { list.append(prefix).append(name).push_back(0); }

Folder below(const Folder& folder, const std::shared_ptr<const Directory>& directory, const Child& child) {
  return {{directory, Text(child.name)}, folder.prefix + Text(child.name) + '/', child.first, child.last};
}

class Comparer {
 public:
  Comparer(const Text& paths, const std::vector<Expected>& files, double since)
      : paths_(paths), files_(files), since_(since) {}

  // Step 1.
  bool isUnchanged(const Folder& folder, std::vector<Folder>& more) const {
    const Branch& branch = folder.branch;
    bool isSame = false;
    unlessAbsent([&] {
      const auto directory = std::make_shared<const Directory>(
          branch.parent ? branch.parent->lookup(branch.name) : Directory::open(branch.name));
      isSame = !isRecent(directory->status());
      for (const Child& child : childrenOf(folder)) {
        if (child.isDirectory)
          more.push_back(below(folder, directory, child));
        else if (isSame)
          isSame = isAsExpected(*directory, child);
      }
    });
    return isSame;
  }

  // Step 2.
  Comparison compare(const Folder& folder, std::vector<Folder>& more) const {
    Comparison found;
    const TextView own = TextView(folder.prefix).substr(0, folder.prefix.size() - 1);
    std::shared_ptr<const Directory> directory;
    std::vector<Entry> entries;
    const auto read = [&] {
      directory = folder.branch.open();
      entries = directory->list();
      if (isRecent(directory->status())) note(found.changedDirectories, {}, own);
    };
    if (!folder.branch.parent)
      read();
    else if (!unlessAbsent(read))
      note(found.missing, {}, own);

    std::unordered_map<TextView, Kind> unclaimed(entries.size());
    for (const Entry& entry : entries) unclaimed.emplace(entry.name, entry.kind);
    for (const Child& child : childrenOf(folder)) {
      const auto entry = unclaimed.find(child.name);
      const bool isListed = entry != unclaimed.end();
      const Kind kind = isListed ? entry->second : Kind::Other;
      if (kind != Kind::Other && (kind == Kind::Directory) == child.isDirectory) {
        if (child.isDirectory)
          more.push_back(below(folder, directory, child));
        else if (!isAsExpected(*directory, child))
          found.touched.push_back(child.first);
        unclaimed.erase(entry);
        continue;
      }
      if (!isListed && child.isDirectory) note(found.missing, folder.prefix, child.name);
      for (size_t lost = child.first; lost < child.last; lost++) {
        if (!files_[lost].mayBeAbsent) found.touched.push_back(lost);
      }
    }
    for (const auto& entry : unclaimed) note(found.added, folder.prefix, entry.first);
    return found;
  }

 private:
  std::vector<Child> childrenOf(const Folder& folder) const {
    std::vector<Child> children;
    for (size_t index = folder.first; index < folder.last; index++) {
      const TextView rest(&paths_[files_[index].pathOffset + folder.prefix.size()]);
      const size_t slash = rest.find('/');
      const Child child{rest.substr(0, slash), slash != rest.npos, index, index + 1};
      const bool continues = child.isDirectory && !children.empty() && children.back().isDirectory &&
                             children.back().name == child.name;
      if (continues)
        children.back().last++;
      else
        children.push_back(child);
    }
    return children;
  }

  bool isRecent(const Status& status) const { return toMilliseconds(status.changed) >= since_; }

  bool isAsExpected(const Directory& directory, const Child& child) const {
    constexpr uint64_t kSecond = 1'000'000'000;
    const Expected& file = files_[child.first];
    Status status{};
    return unlessAbsent([&] { status = directory.status(child.name.data()); }) && !isRecent(status) &&
           uint32_t(status.id) == file.inode && uint32_t(status.size) == file.size &&
           uint32_t(status.changed / kSecond) == file.changed &&
           uint32_t(status.modified / kSecond) == file.modified;
  }

  const Text& paths_;
  const std::vector<Expected>& files_;
  const double since_;
};

// A directory that was moved in from elsewhere keeps the old times of those inside it, and shows only by
// their files. So every directory above a difference is listed too.
std::unordered_set<Text> findDiffering(const Comparer& comparer, const Folder& root, const Stop& stop) {
  std::mutex mutex;
  std::unordered_set<Text> prefixes;
  walk<Folder>({root}, stop, [&](const Folder& folder, std::vector<Folder>& more) {
    if (comparer.isUnchanged(folder, more)) return;
    const std::lock_guard lock(mutex);
    for (size_t end = 0; end < folder.prefix.size(); end++) {
      if (folder.prefix[end] == '/') prefixes.insert(folder.prefix.substr(0, end + 1));
    }
  });
  return prefixes;
}

}  // namespace

Comparison compareTree(const Text& path, const Text& paths, const std::vector<Expected>& files, double since,
                       bool isComplete, const Stop& stop) {
  for (const Expected& file : files) {
    if (file.pathOffset >= paths.size()) throw Failure{EINVAL, "compare", path, "an offset is too large"};
  }
  const Comparer comparer(paths, files, since);
  const Folder root{{nullptr, path}, {}, 0, files.size()};
  const auto differing = isComplete ? findDiffering(comparer, root, stop) : std::unordered_set<Text>{};
  std::mutex mutex;
  Comparison all;
  walk<Folder>({root}, stop, [&](const Folder& folder, std::vector<Folder>& more) {
    if (isComplete && folder.branch.parent && !differing.count(folder.prefix)) return;
    const Comparison found = comparer.compare(folder, more);
    const std::lock_guard lock(mutex);
    all.touched.insert(all.touched.end(), found.touched.begin(), found.touched.end());
    all.added += found.added;
    all.missing += found.missing;
    all.changedDirectories += found.changedDirectories;
  });
  std::sort(all.touched.begin(), all.touched.end());
  return all;
}
