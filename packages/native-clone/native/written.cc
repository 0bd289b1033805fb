#include "written.h"

#include <string_view>
#include <unordered_set>

#include "scan.h"
#include "trees.h"

namespace {

struct Folder {
  Branch branch;
  Text prefix;  // its relative path and a slash, or nothing for the root
};

using TextView = std::basic_string_view<Char>;

// Git ends the path of a directory with a slash.
TextView withoutFinalSlash(TextView path) {
  if (!path.empty() && path.back() == '/') path.remove_suffix(1);
  return path;
}

}  // namespace

std::vector<Text> findWritten(const Text& path, double since, const std::vector<Text>& skip,
                              const Stop& stop) {
  std::unordered_set<TextView> skipped(skip.size());
  for (const Text& relative : skip) skipped.insert(withoutFinalSlash(relative));

  std::mutex mutex;
  std::vector<Text> written;
  walk<Folder>({{{nullptr, path}, {}}}, stop, [&](const Folder& folder, std::vector<Folder>& more) {
    const Listing listing = listIfReachable(folder.branch);
    std::unordered_set<TextView> names;
    for (const Entry& entry : listing.entries) {
      throwIfStopped(stop);
      const Text relative = folder.prefix + entry.name;
      if (skipped.count(relative)) continue;
      if (entry.kind == Kind::Directory) {
        more.push_back({{listing.directory, entry.name}, relative + Char{'/'}});
        continue;
      }
      ifReachable([&] {
        if (HeldFile(*listing.directory, entry).isWrittenSince(since)) names.insert(entry.name);
      });
    }
    if (names.empty()) return;

    // Deleting a file moves its ctime just before its name goes. A listing waits for a deletion that is under
    // way in the directory, so a second one leaves such files out.
    ifReachable([&] {
      const std::vector<Entry> remaining = listing.directory->list();
      const std::lock_guard lock(mutex);
      for (const Entry& entry : remaining) {
        if (names.count(entry.name)) written.push_back(folder.prefix + entry.name);
      }
    });
  });
  std::sort(written.begin(), written.end());
  return written;
}
