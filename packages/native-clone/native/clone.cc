#include "mirror.h"
#include "trees.h"

namespace {

// Takes the directory's entries off `allowance`, and gives up as soon as that is spent. A special file or a
// mount also gives false, so that the walk meets it and fails.
bool fitsIn(const Directory& directory, uint64_t volume, int& allowance) {
  const std::vector<Entry> entries = directory.list();
  allowance -= static_cast<int>(entries.size());
  if (allowance < 0 || directory.status().volume != volume) return false;
  for (const Entry& entry : entries) {
    if (entry.kind == Kind::Other) return false;
    if (entry.kind == Kind::Directory && !fitsIn(directory.child(entry.name), volume, allowance))
      return false;
  }
  return true;
}

class Clone : public Mirror {
 public:
  Clone(CloneFile cloneFile, int pieceEntries) : cloneFile_(cloneFile), pieceEntries_(pieceEntries) {}

 private:
  void beginDirectory(const Counterparts& directories) override {
    if (directories.source.status().volume != directories.destination.status().volume) {
      throw Failure{EXDEV, "clone", directories.source.path()};
    }
  }

  void addFile(const Counterparts& directories, const Text& name) override {
    cloneFile_(directories.source, directories.destination, name);
  }

  bool addWholeDirectory(const Counterparts& directories, const Text& name) override {
    const Directory& source = directories.source;
    int allowance = pieceEntries_;
    if (allowance == 0 || !fitsIn(source.child(name), source.status().volume, allowance)) return false;
    cloneFile_(source, directories.destination, name);
    return true;
  }

  void addSpecialFile(const Counterparts& directories, const Text& name) override {
    throw Failure{ENOTSUP, "clone", join(directories.source.path(), name), "a special file cannot be cloned"};
  }

  const CloneFile cloneFile_;
  const int pieceEntries_;
};

}  // namespace

void cloneFileByFile(const Text& source, const Directory& parent, const Text& name, CloneFile cloneFile,
                     const Stop& stop, int pieceEntries) {
  Clone(cloneFile, pieceEntries).run(source, parent, name, {}, stop);
}
