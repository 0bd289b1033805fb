#include <sys/clonefile.h>

#include "../posix/original.h"

bool kernel::cloneAsNewFile(const Original& original, const Directory& destination) {
  return fclonefileat(original.file.descriptor, destination.descriptor(), original.name, CLONE_NOOWNERCOPY) ==
         0;
}

bool kernel::cloneInto(const Original&, const File&) { return false; }

size_t kernel::copyRange(const Original&, const File&, uint64_t, size_t) { return 0; }
