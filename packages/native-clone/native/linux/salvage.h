#pragma once

#include "../platform.h"

// Which file this is and when it last changed in any way. Each number is cut to its low 32 bits.
struct Stamp {
  uint32_t inode, seconds, nanoseconds;
};

// `paths` are sorted by their bytes. Returns the new stamp of each file that moved, and zeros for the others.
std::vector<Stamp> moveUntouched(const Text& source, const Text& parent, const Text& name,
                                 const std::vector<Text>& paths, const std::vector<Stamp>& stamps,
                                 const Stop& stop);
