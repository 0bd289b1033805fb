#pragma once

#include "posix.h"

// A file that is open for reading, so that another of the same name can be made in its likeness.
struct Original {
  const Directory& directory;
  const char* const name;
  const File file;
  struct stat info;

  Original(const Directory& parent, const char* fileName);

  // Reads fewer than `length` bytes only at the end of the file.
  size_t read(char* buffer, size_t length, uint64_t offset) const;
  File createIn(const Directory& destination) const;
  // Comes after the data, since writing moves the mtime and clears the set-id bits.
  void copyModeAndTime(const File& copy, const Directory& destination) const;
};

// The ways in which a system copies data without passing it through this process. Each may refuse.
namespace kernel {
// Makes the file in `destination`, sharing the original's blocks.
bool cloneAsNewFile(const Original& original, const Directory& destination);
// Makes an empty file share the original's blocks.
bool cloneInto(const Original& original, const File& copy);
// Returns the number of bytes copied, which may be fewer than asked for, and is 0 for a refusal.
size_t copyRange(const Original& original, const File& copy, uint64_t offset, size_t length);
}  // namespace kernel
