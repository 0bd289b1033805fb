// Each file is made in the cheapest way that works:
//   1. a hard link to an equal file in the reference tree, which takes no space at all;
//   2. a clone, which shares the original's blocks;
//   3. a copy inside the kernel;
//   4. reading and writing.
// Once the volume has refused 2 or 3, the job stops asking. A real fault, such as a full disk, shows up in 4.
#include <algorithm>
#include <cstring>

#include "../mirror.h"
#include "../scan.h"
#include "../trees.h"
#include "original.h"

namespace {

constexpr size_t kBufferSize = 256 << 10;
// The job can be stopped between two calls.
constexpr uint64_t kLongestKernelCopy = 64 << 20;

std::unique_ptr<char[]> makeBuffer(size_t size) { return std::unique_ptr<char[]>(new char[size]); }

bool isSameFile(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// A tree that Node or an archive has restored keeps its mtimes only to the millisecond or so.
bool looksEqual(const struct stat& a, const struct stat& b) {
  constexpr uint64_t kTolerance = 1'000'000;
  const uint64_t first = nanoseconds(a.st_mtim), second = nanoseconds(b.st_mtim);
  return a.st_mode == b.st_mode && a.st_size == b.st_size &&
         std::min(first - second, second - first) <= kTolerance;
}

bool hasEqualBytes(const Original& a, const Original& b, const Stop& stop) {
  const uint64_t size = a.info.st_size;
  const size_t step = std::min<uint64_t>(size, kBufferSize);
  const auto first = makeBuffer(step), second = makeBuffer(step);
  for (uint64_t offset = 0; offset < size; offset += step) {
    throwIfStopped(stop);
    const size_t length = std::min<uint64_t>(size - offset, step);
    if (a.read(first.get(), length, offset) != length || b.read(second.get(), length, offset) != length ||
        std::memcmp(first.get(), second.get(), length) != 0) {
      return false;
    }
  }
  return true;
}

bool linkIfEqual(const Original& original, const Directory& reference, const Directory& destination,
                 const Stop& stop) {
  const char* name = original.name;
  struct stat found;
  if (fstatat(reference.descriptor(), name, &found, AT_SYMLINK_NOFOLLOW) < 0) return false;
  // A link to the original itself would move its ctime, and would let later edits of it into the copy.
  if (!looksEqual(original.info, found) || isSameFile(original.info, found)) return false;

  std::optional<Original> candidate;
  bool equal = false;
  ifReachable([&] {
    candidate.emplace(reference, name);
    equal = isSameFile(candidate->info, found) && hasEqualBytes(original, *candidate, stop);
  });
  if (!equal || linkat(reference.descriptor(), name, destination.descriptor(), name, 0) < 0) return false;

  // The link was made by name, and the name may have passed to another file since the comparison.
  check(fstatat(destination.descriptor(), name, &found, AT_SYMLINK_NOFOLLOW), "lstat", destination, name);
  if (isSameFile(candidate->info, found)) return true;
  destination.removeFile(name);
  return false;
}

// Returns the number of bytes copied, which is 0 only at the end of the original.
size_t readAndWrite(const Original& original, const File& copy, const Directory& destination, uint64_t offset,
                    size_t length) {
  const auto buffer = makeBuffer(length);
  const size_t count = original.read(buffer.get(), length, offset);
  ssize_t written;
  do {
    written = pwrite(copy.descriptor, buffer.get(), count, offset);
  } while (written < 0 && errno == EINTR);
  return check(written, "write", destination, original.name);
}

class Copy : public Mirror {
 public:
  explicit Copy(const Stop& stop) : stop_(stop) {}
  uint64_t copiedBytes() const { return copiedBytes_; }

 private:
  void addFile(const Counterparts& directories, const Text& name) override {
    const Directory& destination = directories.destination;
    const Original original(directories.source, name.c_str());
    // Something else may have taken the file's place since the directory was listed.
    if (!S_ISREG(original.info.st_mode)) {
      throw Failure{EBUSY, "open", join(directories.source.path(), name),
                    "the file was replaced during the copy"};
    }
    if (directories.reference && linkIfEqual(original, *directories.reference, destination, stop_)) return;
    copiedBytes_ += original.info.st_size;
    if (clonesAsNewFile_ && kernel::cloneAsNewFile(original, destination)) {
      return original.copyModeAndTime(Original(destination, original.name).file, destination);
    }
    clonesAsNewFile_ = false;
    const File copy = original.createIn(destination);
    fill(original, copy, destination);
    original.copyModeAndTime(copy, destination);
  }

  void endDirectory(const Counterparts& directories) override {
    struct stat info;
    check(fstat(directories.source.descriptor(), &info), "fstat", directories.source);
    check(setModified(directories.destination.descriptor(), info.st_mtim), "futimens",
          directories.destination);
  }

  void fill(const Original& original, const File& copy, const Directory& destination) {
    const off_t size = original.info.st_size;
    if (size == 0) return;
    if (clonesInto_ && kernel::cloneInto(original, copy)) return;
    clonesInto_ = false;
    if (original.info.st_blocks * 512 >= size) return copyRange(original, copy, destination, 0, size);

    // The file may have holes, and filling them could take far more space than the original does.
    for (off_t offset = 0; offset < size;) {
      const off_t data = lseek(original.file.descriptor, offset, SEEK_DATA);
      if (data < 0 && errno == ENXIO) break;
      const off_t hole = data < 0 ? -1 : lseek(original.file.descriptor, data, SEEK_HOLE);
      const off_t end = hole > data ? std::min(hole, size) : size;
      copyRange(original, copy, destination, std::max(data, offset), end);
      offset = end;
    }
    check(ftruncate(copy.descriptor, size), "ftruncate", destination, original.name);
  }

  void copyRange(const Original& original, const File& copy, const Directory& destination, uint64_t offset,
                 uint64_t end) {
    while (offset < end) {
      throwIfStopped(stop_);
      size_t count = 0;
      if (copiesRanges_)
        count = kernel::copyRange(original, copy, offset, std::min(end - offset, kLongestKernelCopy));
      if (count == 0) {
        copiesRanges_ = false;
        count =
            readAndWrite(original, copy, destination, offset, std::min<uint64_t>(end - offset, kBufferSize));
      }
      if (count == 0) return;
      offset += count;
    }
  }

  const Stop& stop_;
  std::atomic<bool> clonesAsNewFile_{true}, clonesInto_{true}, copiesRanges_{true};
  std::atomic<uint64_t> copiedBytes_{0};
};

}  // namespace

uint64_t copyTree(const Text& source, const Directory& parent, const Text& name, const Text& linkTo,
                  const Stop& stop) {
  Copy copy(stop);
  copy.run(source, parent, name, linkTo, stop);
  return copy.copiedBytes();
}
