// Paths arrive in the \\?\ form, so they may be 32,767 characters long and are taken as they are.
#include <cstring>
#include <memory>

#include "handle.h"

namespace {

// Symbolic links, junctions and mounted volumes stand for another name. Other reparse points hold their own
// data.
Kind kindOf(DWORD attributes, DWORD tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) && IsReparseTagNameSurrogate(tag)) return Kind::Link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) ? Kind::Directory : Kind::File;
}

uint64_t combine(DWORD high, DWORD low) { return uint64_t{high} << 32 | low; }

// Windows counts steps of 100 nanoseconds from the year 1601.
uint64_t nanoseconds(LARGE_INTEGER time) { return uint64_t(time.QuadPart - 116'444'736'000'000'000) * 100; }

// Only the 128-bit id is unique on ReFS, and FAT has only the 64-bit one.
uint64_t idOf(const Handle& handle, const BY_HANDLE_FILE_INFORMATION& info) {
  FILE_ID_INFO wide;
  if (!GetFileInformationByHandleEx(handle.get(), FileIdInfo, &wide, sizeof wide)) {
    return combine(info.nFileIndexHigh, info.nFileIndexLow);
  }
  uint64_t halves[2];
  std::memcpy(halves, &wide.FileId, sizeof halves);
  return halves[0] ^ halves[1] * 0x9e3779b97f4a7c15;
}

Status statusOf(const Handle& handle) {
  BY_HANDLE_FILE_INFORMATION info;
  handle.check(GetFileInformationByHandle(handle.get(), &info), "GetFileInformationByHandle");
  const auto times = handle.query<FILE_BASIC_INFO>(FileBasicInfo);
  const bool reparse = info.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT;
  const DWORD tag = reparse ? handle.query<FILE_ATTRIBUTE_TAG_INFO>(FileAttributeTagInfo).ReparseTag : 0;
  return {
      kindOf(info.dwFileAttributes, tag), info.dwVolumeSerialNumber, idOf(handle, info),
      info.dwFileAttributes, combine(info.nFileSizeHigh, info.nFileSizeLow), nanoseconds(times.LastWriteTime),
      // FAT keeps no time of change.
      nanoseconds(times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime), info.nNumberOfLinks};
}

Text requireDirectory(const Text& path, DWORD flags) {
  const Handle handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags);
  if (statusOf(handle).kind != Kind::Directory) throw Failure{ENOTDIR, "open", path};
  return path;
}

// The first form frees the name at once, even while a scanner holds the file open. Not every volume has it.
void dispose(const Text& path) {
  constexpr auto kDispositionEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(21);
  constexpr DWORD kDelete = 0x1, kPosixSemantics = 0x2, kIgnoreReadOnly = 0x10;
  const Handle handle(path, DELETE | FILE_READ_ATTRIBUTES);
  try {
    return handle.set(kDispositionEx, DWORD{kDelete | kPosixSemantics | kIgnoreReadOnly});
  } catch (const Failure& failure) {
    if (failure.error != ENOTSUP && failure.error != EINVAL) throw;
  }
  const DWORD attributes = handle.attributes();
  if (attributes & FILE_ATTRIBUTE_READONLY) {
    Handle(path, kAttributeAccess).setAttributes(attributes & ~FILE_ATTRIBUTE_READONLY);
  }
  handle.set(FileDispositionInfo, FILE_DISPOSITION_INFO{TRUE});
}

}  // namespace

Directory::~Directory() = default;

Directory Directory::open(const Text& path) {
  return {requireDirectory(path, FILE_FLAG_OPEN_REPARSE_POINT), -1};
}

Directory Directory::resolve(const Text& path) { return {requireDirectory(path, 0), -1}; }

Directory Directory::child(const Text& name) const { return open(join(path_, name)); }

Directory Directory::lookup(const Text& relative) const { return {join(path_, relative), -1}; }

Directory Directory::parent() const {
  const Text path = path_.substr(0, path_.rfind(kSeparator));
  // Without its backslash, a drive's name means the device.
  return {path.back() == L':' ? path + kSeparator : path, -1};
}

std::vector<Entry> Directory::list() const {
  WIN32_FIND_DATAW found;
  const Text pattern = join(path_, L"*");
  const HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch,
                                         nullptr, FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) {
    if (GetLastError() == ERROR_FILE_NOT_FOUND) return {};  // an empty drive has not even "."
    fail("FindFirstFileExW", path_);
  }
  const std::unique_ptr<void, decltype(&FindClose)> owner(search, FindClose);
  std::vector<Entry> entries;
  do {
    const Text name = found.cFileName;
    if (name != L"." && name != L"..")
      entries.push_back({name, kindOf(found.dwFileAttributes, found.dwReserved0)});
  } while (FindNextFileW(search, &found));
  if (GetLastError() != ERROR_NO_MORE_FILES) fail("FindNextFileW", path_);
  return entries;
}

Status Directory::status() const { return statusOf(Handle(path_, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0)); }

Status Directory::status(const Char* name) const {
  return statusOf(Handle(join(path_, name), FILE_READ_ATTRIBUTES));
}

void Directory::makeDirectory(const Text& name) const {
  const Text path = join(path_, name);
  if (!CreateDirectoryW(path.c_str(), nullptr)) fail("CreateDirectoryW", path);
}

void Directory::copyMode(const Directory& source) const {
  Handle(path_, kAttributeAccess).setAttributes(Handle(source.path_, FILE_READ_ATTRIBUTES).attributes());
}

// The reparse data goes across unread, so the target is neither resolved nor rewritten.
void Directory::copyLink(const Directory& source, const Text& name) const {
  const Handle from(join(source.path_, name), FILE_READ_ATTRIBUTES);
  alignas(DWORD) char data[MAXIMUM_REPARSE_DATA_BUFFER_SIZE];
  const DWORD size =
      from.control(FSCTL_GET_REPARSE_POINT, "FSCTL_GET_REPARSE_POINT", nullptr, 0, data, sizeof data);
  const bool directory = from.attributes() & FILE_ATTRIBUTE_DIRECTORY;
  if (directory) makeDirectory(name);
  const Handle to(join(path_, name), GENERIC_WRITE, directory ? OPEN_EXISTING : CREATE_NEW);
  to.control(FSCTL_SET_REPARSE_POINT, "FSCTL_SET_REPARSE_POINT", data, size);
}

// A read-only directory does not protect its entries on Windows.
void Directory::allowDeletionIn(const Text&) const {}

void Directory::removeFile(const Text& name) const { dispose(join(path_, name)); }

bool Directory::removeIfEmpty(const Text& name) const try {
  dispose(join(path_, name));
  return true;
} catch (const Failure& failure) {
  if (failure.error != ENOTEMPTY) throw;
  return false;
}

uint64_t currentUser() { return 0; }
