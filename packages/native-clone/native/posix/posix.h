#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../platform.h"

#ifdef __APPLE__
#define st_atim st_atimespec
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

constexpr mode_t kModeBits = 07777;
// Without O_NONBLOCK, a pipe that has taken a file's place would block the open for ever.
constexpr int kReadFile = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;

inline uint64_t nanoseconds(const timespec& time) {
  return uint64_t(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

inline int setModified(int descriptor, const timespec& modified) {
  const timespec times[] = {{0, UTIME_OMIT}, modified};
  return futimens(descriptor, times);
}

// Passes on a system call's result, or throws its errno against `name` in `directory`.
template <class Result>
Result check(Result result, const char* syscall, const Directory& directory, const char* name = "") {
  if (result >= 0) return result;
  const int error = errno;
  throw Failure{error, syscall, *name ? join(directory.path(), name) : directory.path()};
}

struct File {
  const int descriptor;
  explicit File(int opened) : descriptor(opened) {}
  File(const File&) = delete;
  ~File() { close(descriptor); }
};
