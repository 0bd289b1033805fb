// Tells from an entry's status alone whether it has changed.
#pragma once

#include "platform.h"

// Chains the SplitMix64 finalizer, which is a bijection: a change in one field always changes the result.
inline uint64_t digest(std::initializer_list<uint64_t> fields) {
  uint64_t hash = 0;
  for (uint64_t field : fields) {
    hash = (hash ^ field) + 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9;
    hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
    hash ^= hash >> 31;
  }
  return hash;
}

inline uint64_t digestEntry(const Status& status) {
  return digest({status.id, status.mode, status.size, status.modified, status.changed});
}

// All hard links to a file have the same one.
inline uint64_t identityOf(const Status& status) { return digest({status.volume, status.id}); }
