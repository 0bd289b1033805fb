#include <limits>
#include <map>

#include "trees.h"
#include "written.h"

namespace {

// Holds one directory open however deep the tree is, and climbs back through "..".
class Deletion {
 public:
  Deletion(Directory parent, std::optional<double> keepWrittenSince)
      : current_(std::move(parent)), keepWrittenSince_(keepWrittenSince) {}

  void run(const Text& name, const Stop& stop) {
    levels_.push_back({{}, current_.status(), {{name, current_.status(name.c_str()).kind}}});
    while (levels_.size() > 1 || !levels_.back().remaining.empty()) {
      throwIfStopped(stop);
      std::vector<Entry>& remaining = levels_.back().remaining;
      if (remaining.empty()) {
        leave();
        continue;
      }
      const Entry entry = std::move(remaining.back());
      remaining.pop_back();
      attempt([&] { remove(entry); });
    }
    if (first_) throw *first_;
  }

 private:
  struct Level {
    Text name;
    Status status;
    std::vector<Entry> remaining;
  };

  template <class Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const Failure& failure) {
      if (failure.error != ENOENT && !first_) first_ = failure;
    }
  }

  // Trying removeIfEmpty() first is what keeps us out of mounts, bind mounts included.
  void remove(const Entry& entry) {
    if (entry.kind != Kind::Directory) {
      return keepWrittenSince_ ? removeUnlessWritten(entry) : current_.removeFile(entry.name);
    }
    if (current_.removeIfEmpty(entry.name)) return;
    current_.allowDeletionIn(entry.name);
    if (!keepWrittenSince_ && platform::dropTree(current_, entry.name)) return;
    Directory child = current_.child(entry.name);
    levels_.push_back({entry.name, child.status(), child.list()});
    current_ = std::move(child);
  }

  void removeUnlessWritten(const Entry& entry) {
    constexpr double kNever = std::numeric_limits<double>::infinity();
    const HeldFile file(current_, entry);
    const Status& status = file.status();
    if (file.isWrittenSince(isOnlyUnlinked(status) ? kNever : *keepWrittenSince_)) return;
    current_.removeFile(entry.name);
    if (status.links > 1) {
      unlinked_[{status.volume, status.id}] = status;
    } else {
      unlinked_.erase({status.volume, status.id});
    }
  }

  // Removing one name of a file moves the ctime that its other names show, and that must not pass for a
  // write.
  bool isOnlyUnlinked(const Status& now) const {
    const auto found = unlinked_.find({now.volume, now.id});
    if (found == unlinked_.end()) return false;
    const Status& before = found->second;
    return now.links < before.links && now.modified == before.modified && now.size == before.size &&
           now.mode == before.mode;
  }

  void leave() {
    const Text name = std::move(levels_.back().name);
    levels_.pop_back();
    Directory parent = current_.parent();
    const Status found = parent.status();
    const Status& expected = levels_.back().status;
    if (found.volume != expected.volume || found.id != expected.id) {
      throw Failure{EBUSY, "rmdir", current_.path(), "the directory was moved while it was being deleted"};
    }
    current_ = std::move(parent);
    attempt([&] {
      if (current_.removeIfEmpty(name) || keepWrittenSince_) return;
      throw Failure{ENOTEMPTY, "rmdir", join(current_.path(), name)};
    });
  }

  Directory current_;
  const std::optional<double> keepWrittenSince_;
  std::map<std::pair<uint64_t, uint64_t>, Status>
      unlinked_;  // files that still have a name, by volume and id
  std::vector<Level> levels_;
  std::optional<Failure> first_;
};

bool isGone(const Text& parent, const Text& name) try {
  Directory::resolve(parent).status(name.c_str());
  return false;
} catch (const Failure& failure) {
  return failure.error == ENOENT;
}

}  // namespace

void deleteTree(const Text& parent, const Text& name, std::optional<double> keepWrittenSince,
                const Stop& stop) {
  platform::lowerThreadPriority();
  try {
    Deletion(Directory::resolve(parent), keepWrittenSince).run(name, stop);
  } catch (const Failure&) {
    // It was never there, or someone else deleted it under us.
    if (!isGone(parent, name)) throw;
  }
}
