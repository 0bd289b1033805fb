// The walk that cloning and copying share. It makes the directories and symbolic links, and leaves the rest
// to its caller.
#pragma once

#include "platform.h"

// The directories at one relative path.
struct Counterparts {
  const Directory& source;
  const Directory& destination;
  const Directory* reference;  // null if the reference tree has no such directory
};

class Mirror {
 public:
  virtual ~Mirror() = default;

  // Makes `name` in `parent`. A third tree at `reference`, unless that is empty, is walked alongside.
  void run(const Text& source, const Directory& parent, const Text& name, const Text& reference,
           const Stop& stop);

 private:
  // These are called from several threads at once.
  virtual void beginDirectory(const Counterparts&) {}
  virtual void addFile(const Counterparts& directories, const Text& name) = 0;
  // Returns false to leave the directory to the walk.
  virtual bool addWholeDirectory(const Counterparts&, const Text&) { return false; }
  virtual void addSpecialFile(const Counterparts&, const Text&) {}
  virtual void endDirectory(const Counterparts&) {}
};
