// Everything that differs between operating systems. Each one's folder implements this header.
#pragma once

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// Names stay in the system's own encoding, so that ones which are not valid Unicode survive.
#ifdef _WIN32
using Char = wchar_t;
constexpr Char kSeparator = L'\\';
#else
using Char = char;
constexpr Char kSeparator = '/';
#endif
using Text = std::basic_string<Char>;

inline Text join(const Text& parent, const Text& name) {
  return parent.empty() || parent.back() == kSeparator ? parent + name : parent + kSeparator + name;
}

// What every function here throws. `error` is a C errno, on Windows too.
struct Failure {
  int error;
  const char* syscall;
  Text path;
  std::string detail = {};
};

// Such a failure says nothing about the file, so it is never a reason to pass the file over.
inline bool isOutOfResources(int error) { return error == EMFILE || error == ENFILE || error == ENOMEM; }

// Set when nobody is left to take a job's result.
using Stop = std::atomic<bool>;

inline void throwIfStopped(const Stop& stop) {
  if (stop) throw Failure{ECANCELED, "job", {}};
}

enum class Kind { File, Directory, Link, Other };

struct Entry {
  Text name;
  Kind kind;
};

struct Status {
  Kind kind;
  uint64_t volume, id, mode, size;
  uint64_t modified, changed;  // nanoseconds since 1970, wrapped around for earlier times
  uint64_t links;
  uint64_t owner = 0;
};

// The `owner` of the files that we make. Windows has no such number, so both are 0 there.
uint64_t currentUser();

// Rounds exactly as Node does for `ctimeMs`, so that a time read there equals the same time read here.
inline double toMilliseconds(uint64_t nanoseconds) {
  const auto time = static_cast<int64_t>(nanoseconds);
  return static_cast<double>(time / 1'000'000'000) * 1e3 + static_cast<double>(time % 1'000'000'000) / 1e6;
}

// An open directory. No method follows a link in the last part of a name.
class Directory {
 public:
  static Directory open(const Text& path);
  static Directory resolve(const Text& path);  // the exception: `path` may be a link
  Directory child(const Text& name) const;
  Directory lookup(const Text& relative) const;  // cheaper than child(), and good only for status(name)
  Directory parent() const;

  std::vector<Entry> list() const;
  Status status() const;
  Status status(const Char* name) const;

  void makeDirectory(const Text& name) const;
  void copyMode(const Directory& source) const;
  void copyLink(const Directory& source, const Text& name) const;

  void allowDeletionIn(const Text& name) const;
  void removeFile(const Text& name) const;
  bool removeIfEmpty(const Text& name) const;  // throws for a mount point, full or not

  const Text& path() const { return path_; }
  int descriptor() const { return descriptor_; }

  Directory(Directory&& other) noexcept
      : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  Directory& operator=(Directory&& other) noexcept {
    path_.swap(other.path_);
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Directory();

 private:
  Directory(Text path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}
  Text path_;
  int descriptor_;  // Windows works by path and has none
};

// Hears of everything that opens or changes an entry in some directories.
class Watch {
 public:
  virtual ~Watch() = default;
  virtual bool forgetReads() = 0;  // false if it has heard of more than directories being opened
  virtual bool isQuiet() const = 0;
};

// While it lasts, anyone who opens a certain file for writing has to wait.
class Lease {
 public:
  virtual ~Lease() = default;
  virtual bool hasWriter() const = 0;  // true if the file was already open for writing, or someone is waiting
};

// A stretch of data. Two pieces that overlap in one `space`, such as a volume or an inode, are the same data.
struct Piece {
  uint64_t space, start, length;
};

class CloneFinder {
 public:
  virtual ~CloneFinder() = default;
  // Adds the pieces of a regular file that another file may have too. False if it could not be asked.
  virtual bool find(const Directory& directory, const Text& name, const Status& status,
                    std::vector<Piece>& pieces) const = 0;
};

namespace platform {

struct Capability {
  const char* backend;  // null when there is none
  std::string reason = {};
};

Capability probe(const Directory& directory);
void createTree(const Directory& parent, const Text& name, const std::string& backend);
void cloneTree(const Text& source, const Directory& parent, const Text& name, const std::string& backend,
               const Stop& stop);
// Drops a full directory in one step, where the filesystem can.
bool dropTree(const Directory& parent, const Text& name);
// A value that moves with every written-out change in the tree, where the filesystem keeps one.
std::optional<Text> treeVersion(const Directory& root);
void flush(const Directory& root, const Stop& stop);
void lowerThreadPriority();
// Null where the system cannot tell whether this regular file is open for writing.
std::unique_ptr<Lease> lease(const Directory& directory, const Text& name);
// Null where the volume may have clones that it does not reveal.
std::unique_ptr<CloneFinder> cloneFinder(const Directory& root);
// Null where the system cannot report every change at once, or has no room for this many directories.
std::unique_ptr<Watch> watch(const std::function<std::vector<Text>()>& listDirectories);

}  // namespace platform
