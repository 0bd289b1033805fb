// For walks that only look, in a tree that may be changing or be partly closed to this user.
#pragma once

#include "walk.h"

// Runs a step, and passes over what has vanished or cannot be read.
template <class Step>
void ifReachable(Step step) {
  try {
    step();
  } catch (const Failure& failure) {
    if (isOutOfResources(failure.error)) throw;
  }
}

struct Listing {
  std::shared_ptr<const Directory> directory;  // null if it could not be opened
  std::vector<Entry> entries;
};

// A directory that is out of reach has no entries, but a root that is no directory is the caller's mistake.
inline Listing listIfReachable(const Branch& branch) {
  Listing listing;
  try {
    listing.directory = branch.open();
    listing.entries = listing.directory->list();
  } catch (const Failure& failure) {
    if (isOutOfResources(failure.error) || (!branch.parent && failure.error == ENOTDIR)) throw;
  }
  return listing;
}
