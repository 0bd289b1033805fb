#include <pthread.h>
#include <sys/acl.h>
#include <sys/attr.h>
#include <sys/clonefile.h>
#include <sys/mount.h>

#include <memory>

#include "../posix/posix.h"
#include "../trees.h"

namespace {

// One clonefile of a large directory holds up every other program on the volume until it is done. A small one
// is over in milliseconds, and is still much quicker than a call for each file.
constexpr int kPieceEntries = 200;

constexpr const char* kInheritableAcl =
    "The folder has inheritable ACL entries, which a directory clone would not apply";

bool hasInheritableAcl(const Directory& directory) {
  const acl_t acl = acl_get_fd_np(directory.descriptor(), ACL_TYPE_EXTENDED);
  if (!acl && errno == ENOENT) return false;
  check(acl ? 0 : -1, "acl_get_fd_np", directory);
  const std::unique_ptr<void, int (*)(void*)> owner(acl, acl_free);

  acl_entry_t entry;
  for (int which = ACL_FIRST_ENTRY; acl_get_entry(acl, which, &entry) == 0; which = ACL_NEXT_ENTRY) {
    acl_flagset_t flags;
    check(acl_get_flagset_np(entry, &flags), "acl_get_flagset_np", directory);
    if (acl_get_flag_np(flags, ACL_ENTRY_FILE_INHERIT)) return true;
    if (acl_get_flag_np(flags, ACL_ENTRY_DIRECTORY_INHERIT)) return true;
  }
  return false;
}

bool canClone(const char* mountPoint, const Directory& directory) {
  attrlist request{};
  request.bitmapcount = ATTR_BIT_MAP_COUNT;
  request.volattr = ATTR_VOL_INFO | ATTR_VOL_CAPABILITIES;
  struct {
    uint32_t length;
    vol_capabilities_attr_t volume;
  } reply{};
  check(getattrlist(mountPoint, &request, &reply, sizeof reply, 0), "getattrlist", directory);
  return reply.volume.valid[VOL_CAPABILITIES_INTERFACES] &
         reply.volume.capabilities[VOL_CAPABILITIES_INTERFACES] & VOL_CAP_INT_CLONE;
}

void clonePiece(const Directory& source, const Directory& destination, const Text& name) {
  const char* entry = name.c_str();
  check(clonefileat(source.descriptor(), entry, destination.descriptor(), entry, CLONE_NOFOLLOW), "clonefile",
        destination, entry);
}

}  // namespace

platform::Capability platform::probe(const Directory& directory) {
  struct statfs volume;
  check(fstatfs(directory.descriptor(), &volume), "statfs", directory);
  if (!canClone(volume.f_mntonname, directory)) {
    return {nullptr,
            std::string("This volume is ") + volume.f_fstypename + ", which cannot clone files; APFS can."};
  }
  if (hasInheritableAcl(directory))
    return {nullptr, std::string(kInheritableAcl) + "; `ls -led` lists them."};
  return {"apfs"};
}

void platform::createTree(const Directory& parent, const Text& name, const std::string&) {
  parent.makeDirectory(name);
}

void platform::cloneTree(const Text& source, const Directory& parent, const Text& name, const std::string&,
                         const Stop& stop) {
  if (hasInheritableAcl(parent)) throw Failure{ENOTSUP, "clonefile", parent.path(), kInheritableAcl};
  cloneFileByFile(source, parent, name, clonePiece, stop, kPieceEntries);
}

bool platform::dropTree(const Directory&, const Text&) { return false; }

std::optional<Text> platform::treeVersion(const Directory&) { return std::nullopt; }

void platform::flush(const Directory& root, const Stop&) {
  const int result = fsync_volume_np(root.descriptor(), SYNC_VOLUME_FULLSYNC | SYNC_VOLUME_WAIT);
  if (result != 0) throw Failure{result > 0 ? result : errno, "fsync_volume_np", root.path()};
}

void platform::lowerThreadPriority() { pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0); }

std::unique_ptr<Lease> platform::lease(const Directory&, const Text&) { return nullptr; }

std::unique_ptr<CloneFinder> platform::cloneFinder(const Directory&) { return nullptr; }

// FSEvents reports a change only some time after it.
std::unique_ptr<Watch> platform::watch(const std::function<std::vector<Text>()>&) { return nullptr; }
