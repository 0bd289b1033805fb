// The kernel refuses a read lease on a file that is open for writing, whichever pid namespace the writer is
// in. See "Leases" in fcntl(2).
#include "lease.h"

#include <sys/vfs.h>

#include <csignal>

namespace {

// NFS and SMB also answer EAGAIN whenever the server has not delegated the file to this client.
bool isOnNetwork(const File& file) {
  constexpr uint32_t kNfs = 0x6969, kCifs = 0xff534d42, kSmb2 = 0xfe534d42;
  struct statfs volume;
  if (fstatfs(file.descriptor, &volume) < 0) return false;
  const auto type = static_cast<uint32_t>(volume.f_type);
  return type == kNfs || type == kCifs || type == kSmb2;
}

// Closing the file ends the lease.
class ReadLease : public Lease {
 public:
  explicit ReadLease(int descriptor) : file_(descriptor) {}

  // Returns whether hasWriter() can be believed.
  bool request() const { return requestLease(file_, F_RDLCK) || (errno == EAGAIN && !isOnNetwork(file_)); }

  // The answer is F_UNLCK both for a lease that was refused and for one that is being broken.
  bool hasWriter() const override { return fcntl(file_.descriptor, F_GETLEASE) == F_UNLCK; }

 private:
  const File file_;
};

}  // namespace

bool requestLease(const File& file, int type) {
  // Another process's arrival is announced with SIGIO, which would end the host. SIGURG is ignored by
  // default.
  return fcntl(file.descriptor, F_SETSIG, SIGURG) == 0 && fcntl(file.descriptor, F_SETLEASE, type) == 0;
}

std::unique_ptr<Lease> platform::lease(const Directory& directory, const Text& name) {
  const int descriptor = openat(directory.descriptor(), name.c_str(), kReadFile);
  if (descriptor < 0 && !isOutOfResources(errno)) return nullptr;
  auto lease = std::make_unique<ReadLease>(check(descriptor, "open", directory, name.c_str()));
  if (!lease->request()) return nullptr;
  return lease;
}
