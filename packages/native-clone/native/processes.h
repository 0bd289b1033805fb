// What macOS and Windows tell of other processes. Linux has /proc for this, which needs no addon.
// A process that has ended, or that belongs to another user, gives an empty answer.
#pragma once

#include "platform.h"

struct ProcessDescription {
  Text name;
  int parent = 0;
  double startedAtMs = 0;
  // It is waiting for someone to type, as far as the system can tell.
  bool awaitsInput = false;
  Text arguments, environment;  // each word ends with a NUL
  // These identify pipes, and are 0 for anything else. An output has the number of the input that it feeds.
  uint64_t inputPipe = 0, outputPipes[2] = {};
};

struct WrittenFile {
  int descriptor;
  Text path;
};

namespace processes {

std::vector<int> list();
std::optional<ProcessDescription> describe(int pid);
Text workingDirectory(int pid);
// Windows gives none: an open file keeps its tree from being moved there, so no write can be missed.
std::vector<WrittenFile> filesOpenForWriting(int pid);

}  // namespace processes
