#pragma once

#include "../platform.h"

struct Command {
  std::vector<Text> candidates;  // the first of these paths that can be run is the program
  std::vector<Text> arguments, environment;
  Text directory;
};

struct Process {
  int pid;
  int streams[3];  // our ends of its stdin, stdout and stderr
  ~Process();      // closes those that nobody has taken, so that the child does not wait on them for ever
};

struct Ending {
  int code, signal;  // the code counts only when the signal is 0
};

// The process leads a new session, and is left to awaitProcess().
std::shared_ptr<Process> startProcess(const Command& command);
Ending awaitProcess(int pid, const Stop& stop);
