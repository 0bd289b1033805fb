// The one test of whether a file "is written", for both deleting and finding.
#pragma once

#include "platform.h"

// Takes the lease before it reads the status, so a writer is either still there or has left its mark on the
// ctime. The status is read by name, which also catches a file that was renamed over the leased one.
class HeldFile {
 public:
  HeldFile(const Directory& directory, const Entry& entry)
      : lease_(entry.kind == Kind::File ? platform::lease(directory, entry.name) : nullptr),
        status_(directory.status(entry.name.c_str())) {}

  const Status& status() const { return status_; }

  bool isWrittenSince(double milliseconds) const {
    if (status_.kind == Kind::Other) return false;
    return toMilliseconds(status_.changed) >= milliseconds || (lease_ && lease_->hasWriter());
  }

 private:
  const std::unique_ptr<Lease> lease_;
  const Status status_;
};
