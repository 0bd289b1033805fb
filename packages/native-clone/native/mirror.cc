#include "mirror.h"

#include "scan.h"

namespace {

struct Task {
  Branch source, destination;
  std::optional<Branch> reference;
};

}  // namespace

void Mirror::run(const Text& source, const Directory& parent, const Text& name, const Text& reference,
                 const Stop& stop) {
  const Text destination = join(parent.path(), name);
  Directory::open(source);  // a bad source fails before anything is made
  parent.makeDirectory(name);
  const Status made = parent.status(name.c_str());

  Task root{{nullptr, source}, {nullptr, destination}, std::nullopt};
  if (!reference.empty()) root.reference = Branch{nullptr, reference};
  walk<Task>({root}, stop, [&](const Task& task, std::vector<Task>& more) {
    const auto from = task.source.open();
    const auto to = task.destination.open();
    std::shared_ptr<const Directory> beside;
    if (task.reference) ifReachable([&] { beside = task.reference->open(); });
    const Counterparts directories{*from, *to, beside.get()};

    const Status status = from->status();
    if (status.volume == made.volume && status.id == made.id) {
      throw Failure{EINVAL, "mkdir", destination, "the destination is inside the source"};
    }
    beginDirectory(directories);
    for (const Entry& entry : from->list()) {
      throwIfStopped(stop);
      switch (entry.kind) {
        case Kind::File:
          addFile(directories, entry.name);
          break;
        case Kind::Link:
          to->copyLink(*from, entry.name);
          break;
        case Kind::Directory:
          if (addWholeDirectory(directories, entry.name)) break;
          to->makeDirectory(entry.name);
          more.push_back({{from, entry.name}, {to, entry.name}, std::nullopt});
          if (beside) more.back().reference = Branch{beside, entry.name};
          break;
        case Kind::Other:
          addSpecialFile(directories, entry.name);
      }
    }
    endDirectory(directories);
    // Last, since the mode may forbid adding entries.
    to->copyMode(*from);
  });
}
