#include <linux/fs.h>
#include <sys/ioctl.h>

#include "../posix/original.h"

bool kernel::cloneAsNewFile(const Original&, const Directory&) { return false; }

bool kernel::cloneInto(const Original& original, const File& copy) {
  return ioctl(copy.descriptor, FICLONE, original.file.descriptor) == 0;
}

size_t kernel::copyRange(const Original& original, const File& copy, uint64_t offset, size_t length) {
  loff_t from = offset, to = offset;
  const ssize_t count = copy_file_range(original.file.descriptor, &from, copy.descriptor, &to, length, 0);
  return count < 0 ? 0 : count;
}
