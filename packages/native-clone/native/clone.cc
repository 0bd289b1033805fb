#include "mirror.h"
#include "trees.h"

namespace {

class Clone : public Mirror {
 public:
  explicit Clone(CloneFile cloneFile) : cloneFile_(cloneFile) {}

 private:
  void beginDirectory(const Counterparts& directories) override {
    if (directories.source.status().volume != directories.destination.status().volume) {
      throw Failure{EXDEV, "clone", directories.source.path()};
    }
  }

  void addFile(const Counterparts& directories, const Text& name) override {
    cloneFile_(directories.source, directories.destination, name);
  }

  void addSpecialFile(const Counterparts& directories, const Text& name) override {
    throw Failure{ENOTSUP, "clone", join(directories.source.path(), name), "a special file cannot be cloned"};
  }

  const CloneFile cloneFile_;
};

}  // namespace

void cloneFileByFile(const Text& source, const Directory& parent, const Text& name, CloneFile cloneFile,
                     const Stop& stop) {
  Clone(cloneFile).run(source, parent, name, {}, stop);
}
