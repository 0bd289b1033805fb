// Follows "Block Cloning" in the Win32 documentation: learn.microsoft.com/windows/win32/fileio/block-cloning
#include "../ranges.h"
#include "../trees.h"
#include "../walk.h"
#include "handle.h"

namespace {

// FSCTL_SET_INTEGRITY_INFORMATION_BUFFER and FSCTL_GET_INTEGRITY_INFORMATION_BUFFER, which MinGW lacks.
struct IntegritySetting {
  WORD algorithm, reserved;
  DWORD flags;
};
struct Integrity {
  IntegritySetting setting;
  DWORD checksumChunkSize, clusterSize;
};

Integrity integrityOf(const Handle& file) {
  Integrity integrity{};
  file.control(FSCTL_GET_INTEGRITY_INFORMATION, "FSCTL_GET_INTEGRITY_INFORMATION", nullptr, 0, &integrity,
               sizeof integrity);
  return integrity;
}

// Both files must have the same integrity setting, which is changed while the destination is still empty. The
// destination must be sparse if the source is, and must have its length before any range is cloned.
void cloneBlocks(const Handle& from, const Handle& to, LARGE_INTEGER size) {
  const auto wanted = integrityOf(from), inherited = integrityOf(to);
  if (wanted.setting.algorithm != inherited.setting.algorithm ||
      wanted.setting.flags != inherited.setting.flags) {
    IntegritySetting setting = wanted.setting;
    to.control(FSCTL_SET_INTEGRITY_INFORMATION, "FSCTL_SET_INTEGRITY_INFORMATION", &setting, sizeof setting);
  }
  if (from.attributes() & FILE_ATTRIBUTE_SPARSE_FILE)
    to.control(FSCTL_SET_SPARSE, "FSCTL_SET_SPARSE", nullptr, 0);
  to.set(FileEndOfFileInfo, FILE_END_OF_FILE_INFO{size});

  // Some network servers answer without one.
  if (wanted.clusterSize == 0) {
    SetLastError(ERROR_NOT_SUPPORTED);
    from.check(FALSE, "FSCTL_GET_INTEGRITY_INFORMATION");
  }
  forEachRange(size.QuadPart, wanted.clusterSize, [&](Range range) {
    DUPLICATE_EXTENTS_DATA request{};
    request.FileHandle = from.get();
    request.SourceFileOffset.QuadPart = request.TargetFileOffset.QuadPart = range.offset;
    request.ByteCount.QuadPart = range.length;
    to.control(FSCTL_DUPLICATE_EXTENTS_TO_FILE, "FSCTL_DUPLICATE_EXTENTS_TO_FILE", &request, sizeof request);
  });
}

void cloneFile(const Directory& source, const Directory& destination, const Text& name) {
  const Text path = join(source.path(), name);
  const Handle from(path, GENERIC_READ);
  const auto original = from.query<FILE_BASIC_INFO>(FileBasicInfo);
  if (original.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) {
    throw Failure{ENOTSUP, "clone", path, "a filter driver holds this file's data"};
  }
  const Handle to(join(destination.path(), name), GENERIC_READ | GENERIC_WRITE, CREATE_NEW);
  const LARGE_INTEGER size = from.query<FILE_STANDARD_INFO>(FileStandardInfo).EndOfFile;
  if (size.QuadPart > 0) cloneBlocks(from, to, size);
  to.setAttributes(original.FileAttributes, original.LastWriteTime);
}

// A flush needs write access, which a read-only file refuses.
void flushFile(const Text& path) {
  const Handle file(path, kAttributeAccess);
  const DWORD attributes = file.attributes();
  const bool readOnly = attributes & FILE_ATTRIBUTE_READONLY;
  if (readOnly) file.setAttributes(attributes & ~FILE_ATTRIBUTE_READONLY);
  const Handle writable(path, GENERIC_WRITE);
  if (readOnly) file.setAttributes(attributes);
  writable.check(FlushFileBuffers(writable.get()), "FlushFileBuffers");
}

}  // namespace

platform::Capability platform::probe(const Directory& directory) {
  const Handle handle(directory.path(), FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
  DWORD flags = 0;
  handle.check(GetVolumeInformationByHandleW(handle.get(), nullptr, 0, nullptr, nullptr, &flags, nullptr, 0),
               "GetVolumeInformationByHandleW");
  if (flags & FILE_SUPPORTS_BLOCK_REFCOUNTING) return {"refs"};
  return {nullptr, "This volume cannot clone blocks; ReFS and Dev Drive can."};
}

void platform::createTree(const Directory& parent, const Text& name, const std::string&) {
  parent.makeDirectory(name);
}

void platform::cloneTree(const Text& source, const Directory& parent, const Text& name, const std::string&,
                         const Stop& stop) {
  cloneFileByFile(source, parent, name, cloneFile, stop);
}

bool platform::dropTree(const Directory&, const Text&) { return false; }

std::optional<Text> platform::treeVersion(const Directory&) { return std::nullopt; }

// File by file, since only an administrator may flush a volume.
void platform::flush(const Directory& root, const Stop& stop) {
  walk<Branch>({{nullptr, root.path()}}, stop, [&](const Branch& branch, std::vector<Branch>& more) {
    const auto directory = branch.open();
    for (const Entry& entry : directory->list()) {
      throwIfStopped(stop);
      if (entry.kind == Kind::Directory) more.push_back({directory, entry.name});
      if (entry.kind == Kind::File) flushFile(join(directory->path(), entry.name));
    }
  });
}

void platform::lowerThreadPriority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST); }

std::unique_ptr<Lease> platform::lease(const Directory&, const Text&) { return nullptr; }

std::unique_ptr<CloneFinder> platform::cloneFinder(const Directory&) { return nullptr; }

// Windows reports a write only once it has left the cache.
std::unique_ptr<Watch> platform::watch(const std::function<std::vector<Text>()>&) { return nullptr; }
