#include <linux/fs.h>
#include <sys/ioctl.h>

#include <system_error>

#include "../posix/original.h"
#include "../ranges.h"
#include "backends.h"

// Nameless files vanish with the process, and empty ones are enough for the filesystem to say no.
platform::Capability reflink::probe(const Directory& directory) try {
  const auto nameless = [&] {
    return File(
        check(openat(directory.descriptor(), ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600), "open", directory));
  };
  const File source = nameless(), destination = nameless();
  check(ioctl(destination.descriptor, FICLONE, source.descriptor), "FICLONE", directory);
  return {"reflink"};
} catch (const Failure& failure) {
  return {nullptr,
          "A trial reflink failed on this volume: " + std::generic_category().message(failure.error) + "."};
}

void reflink::cloneFile(const Directory& source, const Directory& destination, const Text& name) {
  const Original original(source, name.c_str());
  const File copy = original.createIn(destination);
  const uint64_t size = original.info.st_size;
  forEachRange(size, original.info.st_blksize, [&](Range range) {
    // Linux refuses a range that reaches past the end; a length of 0 means "up to it".
    const uint64_t length = range.offset + range.length > size ? 0 : range.length;
    file_clone_range request{original.file.descriptor, range.offset, length, range.offset};
    check(ioctl(copy.descriptor, FICLONERANGE, &request), "FICLONERANGE", destination, original.name);
  });
  original.copyModeAndTime(copy, destination);
}
