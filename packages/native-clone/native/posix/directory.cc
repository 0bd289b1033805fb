#include <dirent.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include "posix.h"

namespace {

constexpr int kOpen = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
#ifdef O_PATH
constexpr int kSearchOnly = O_PATH;
#else
constexpr int kSearchOnly = 0;
#endif

int openAt(int parent, const Text& name, int flags, const Text& path) {
  const int descriptor = openat(parent, name.c_str(), kOpen | flags);
  if (descriptor >= 0) return descriptor;
  // Systems disagree on what to call a link that was not followed.
  throw Failure{errno == ELOOP && (flags & O_NOFOLLOW) ? ENOTDIR : errno, "open", path};
}

Kind kindOf(mode_t mode) {
  return S_ISREG(mode)   ? Kind::File
         : S_ISDIR(mode) ? Kind::Directory
         : S_ISLNK(mode) ? Kind::Link
                         : Kind::Other;
}

Status toStatus(const struct stat& info) {
  return {kindOf(info.st_mode),
          uint64_t(info.st_dev),
          info.st_ino,
          info.st_mode,
          uint64_t(info.st_size),
          nanoseconds(info.st_mtim),
          nanoseconds(info.st_ctim),
          info.st_nlink,
          info.st_uid};
}

}  // namespace

Directory::~Directory() {
  if (descriptor_ >= 0) close(descriptor_);
}

Directory Directory::open(const Text& path) { return {path, openAt(AT_FDCWD, path, O_NOFOLLOW, path)}; }

Directory Directory::resolve(const Text& path) { return {path, openAt(AT_FDCWD, path, 0, path)}; }

Directory Directory::child(const Text& name) const {
  const Text path = join(path_, name);
  return {path, openAt(descriptor_, name, O_NOFOLLOW, path)};
}

Directory Directory::lookup(const Text& relative) const {
  const Text path = join(path_, relative);
  return {path, openAt(descriptor_, relative, O_NOFOLLOW | kSearchOnly, path)};
}

Directory Directory::parent() const {
  const Text path = path_.substr(0, std::max<size_t>(path_.rfind('/'), 1));
  return {path, openAt(descriptor_, "..", 0, path)};
}

std::vector<Entry> Directory::list() const {
  // The stream takes over a descriptor, and moves its position.
  const int own = check(fcntl(descriptor_, F_DUPFD_CLOEXEC, 0), "dup", *this);
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(fdopendir(own), closedir);
  if (!stream) {
    const File unused(own);
    check(-1, "opendir", *this);
  }
  rewinddir(stream.get());

  std::vector<std::pair<ino_t, Entry>> found;
  while (const dirent* entry = (errno = 0, readdir(stream.get()))) {
    if (!std::strcmp(entry->d_name, ".") || !std::strcmp(entry->d_name, "..")) continue;
    struct stat info;
    info.st_mode = DTTOIF(entry->d_type);
    if (entry->d_type == DT_UNKNOWN && fstatat(descriptor_, entry->d_name, &info, AT_SYMLINK_NOFOLLOW) < 0) {
      if (errno == ENOENT) continue;
      check(-1, "lstat", *this, entry->d_name);
    }
    found.push_back({entry->d_ino, {entry->d_name, kindOf(info.st_mode)}});
  }
  if (errno) check(-1, "readdir", *this);

  // Inodes that are close in number are close on disk and in the kernel's memory.
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Entry> entries;
  entries.reserve(found.size());
  for (auto& numbered : found) entries.push_back(std::move(numbered.second));
  return entries;
}

Status Directory::status() const {
  struct stat info;
  check(fstat(descriptor_, &info), "fstat", *this);
  return toStatus(info);
}

Status Directory::status(const Char* name) const {
  struct stat info;
  check(fstatat(descriptor_, name, &info, AT_SYMLINK_NOFOLLOW), "lstat", *this, name);
  return toStatus(info);
}

void Directory::makeDirectory(const Text& name) const {
  check(mkdirat(descriptor_, name.c_str(), 0777), "mkdir", *this, name.c_str());
}

void Directory::copyMode(const Directory& source) const {
  const uint64_t mode = source.status().mode;
  if (mode != status().mode) check(fchmod(descriptor_, mode & kModeBits), "chmod", *this);
}

void Directory::copyLink(const Directory& source, const Text& name) const {
  const char* link = name.c_str();
  char target[PATH_MAX + 1];
  target[check(readlinkat(source.descriptor_, link, target, PATH_MAX), "readlink", source, link)] = 0;
  check(symlinkat(target, descriptor_, link), "symlink", *this, link);
}

void Directory::allowDeletionIn(const Text& name) const {
  const Status found = status(name.c_str());
  if (found.kind != Kind::Directory || (found.mode & S_IRWXU) == S_IRWXU) return;
  // A refusal shows up when the entries cannot be removed. Linux needs /proc and glibc 2.32 for the first
  // form.
  const mode_t mode = (found.mode & kModeBits) | S_IRWXU;
  if (fchmodat(descriptor_, name.c_str(), mode, AT_SYMLINK_NOFOLLOW) < 0 && errno == ENOTSUP) {
    fchmodat(descriptor_, name.c_str(), mode, 0);
  }
}

void Directory::removeFile(const Text& name) const {
  check(unlinkat(descriptor_, name.c_str(), 0), "unlink", *this, name.c_str());
}

bool Directory::removeIfEmpty(const Text& name) const {
  const int result = unlinkat(descriptor_, name.c_str(), AT_REMOVEDIR);
  if (result < 0 && (errno == ENOTEMPTY || errno == EEXIST)) return false;
  check(result, "rmdir", *this, name.c_str());
  return true;
}

uint64_t currentUser() { return geteuid(); }
