// Whole-tree operations, written once on top of platform.h.
#pragma once

#include <map>

#include "platform.h"

struct TreeSize {
  uint64_t bytes = 0, files = 0;
  double lastChangeMs = 0;
  bool isCopyable = true;
};

struct JointSize {
  std::vector<TreeSize> trees;
  std::map<std::vector<uint32_t>, uint64_t> holdings;  // the bytes that exactly these trees have
  bool mayMissClones = false;
};

struct TreeListing {
  Text text;
  uint64_t bytes = 0, entries = 0;
};

using VisitFile = std::function<void(const Directory& directory, const Text& name, const Status& status)>;
using CloneFile = void (*)(const Directory& source, const Directory& destination, const Text& name);

// A directory that holds at most `pieceEntries` entries, at any depth, is given to `cloneFile` whole.
void cloneFileByFile(const Text& source, const Directory& parent, const Text& name, CloneFile cloneFile,
                     const Stop& stop, int pieceEntries = 0);
#ifndef _WIN32
// Returns the total length of the files that were not linked to those in `linkTo`, which may be empty.
uint64_t copyTree(const Text& source, const Directory& parent, const Text& name, const Text& linkTo,
                  const Stop& stop);
TreeListing listTree(const Text& path, const Stop& stop);
#endif
void deleteTree(const Text& parent, const Text& name, std::optional<double> keepWrittenSince,
                const Stop& stop);
std::vector<Text> findWritten(const Text& path, double since, const std::vector<Text>& skip,
                              const Stop& stop);
TreeSize measureTree(const Text& path, const std::vector<Text>& skip, const Stop& stop,
                     const VisitFile& visitFile = {});
JointSize measureTogether(const std::vector<Text>& paths, const Stop& stop);
Text sealTree(const Text& path, const Stop& stop);
bool checkSeal(const Text& path, const Text& seal, bool justCloned, const Stop& stop);
std::unique_ptr<Watch> watchSeal(const Text& path, const Text& seal, const Stop& stop);
