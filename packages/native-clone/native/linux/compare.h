#pragma once

#include "../platform.h"

// One file as it was. The numbers are the low 32 bits of each, and the times are whole seconds.
struct Expected {
  uint32_t pathOffset, inode, changed, modified, size, mayBeAbsent;
};

// Each path in a text is relative, and ends with a NUL.
struct Comparison {
  std::vector<uint32_t> touched;  // positions in the list of files
  Text added, missing, changedDirectories;
};

// src/compare.ts says what this finds.
Comparison compareTree(const Text& path, const Text& paths, const std::vector<Expected>& files, double since,
                       bool isComplete, const Stop& stop);
