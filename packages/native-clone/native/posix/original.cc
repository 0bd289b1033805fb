#include "original.h"

Original::Original(const Directory& parent, const char* fileName)
    : directory(parent),
      name(fileName),
      file(check(openat(parent.descriptor(), name, kReadFile), "open", parent, name)) {
  check(fstat(file.descriptor, &info), "fstat", directory, name);
}

size_t Original::read(char* buffer, size_t length, uint64_t offset) const {
  size_t done = 0;
  while (done < length) {
    const ssize_t count = pread(file.descriptor, buffer + done, length - done, offset + done);
    if (count < 0 && errno == EINTR) continue;
    if (check(count, "read", directory, name) == 0) break;
    done += count;
  }
  return done;
}

File Original::createIn(const Directory& destination) const {
  constexpr int kCreate = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  return File(
      check(openat(destination.descriptor(), name, kCreate, info.st_mode & 0777), "open", destination, name));
}

void Original::copyModeAndTime(const File& copy, const Directory& destination) const {
  struct stat made;
  check(fstat(copy.descriptor, &made), "fstat", destination, name);
  mode_t mode = info.st_mode & kModeBits;
  // Owners are not kept, and a program must not come to run with the rights of whoever copied it.
  if (made.st_uid != info.st_uid) mode &= ~S_ISUID;
  if (made.st_gid != info.st_gid) mode &= ~S_ISGID;
  if ((made.st_mode & kModeBits) != mode) check(fchmod(copy.descriptor, mode), "chmod", destination, name);
  check(setModified(copy.descriptor, info.st_mtim), "futimens", destination, name);
}
