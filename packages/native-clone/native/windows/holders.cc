// Finds who keeps a directory from being renamed. The Restart Manager knows only of files, and the holder is
// often a watcher or a window with a directory open. So this goes through every handle in the system.
#include <set>

#include "../processes.h"
#include "process.h"

namespace {

// SYSTEM_HANDLE_TABLE_ENTRY_INFO_EX, which no public header declares.
struct HandleEntry {
  void* object;
  ULONG_PTR pid;
  HANDLE handle;
  ULONG access;
  USHORT backTrace, type;
  ULONG attributes, reserved;
};

std::vector<HandleEntry> listHandles() {
  constexpr int kExtendedHandleInformation = 64;
  constexpr LONG kTooSmall = static_cast<LONG>(0xC0000004);
  static auto* const query = fromNtdll<LONG NTAPI(int, void*, ULONG, ULONG*)>("NtQuerySystemInformation");
  for (std::vector<ULONG_PTR> words(1 << 17); words.size() <= 1 << 25; words.resize(words.size() * 2)) {
    ULONG size = static_cast<ULONG>(words.size() * sizeof(ULONG_PTR));
    const LONG status = query(kExtendedHandleInformation, words.data(), size, &size);
    if (status == kTooSmall) continue;
    if (status < 0) break;
    // The count and a reserved word come before the entries.
    const auto* first = reinterpret_cast<const HandleEntry*>(&words[2]);
    return {first, first + words[0]};
  }
  return {};
}

bool isAtOrBelow(const Text& path, const Text& top) {
  const int length = static_cast<int>(top.size());
  if (path.size() < top.size() || (path.size() > top.size() && path[top.size()] != kSeparator)) return false;
  return CompareStringOrdinal(path.data(), length, top.data(), length, TRUE) == CSTR_EQUAL;
}

bool leadsInto(const HandleEntry& entry, const Text& top) {
  const OwnedHandle process(OpenProcess(PROCESS_DUP_HANDLE, FALSE, static_cast<DWORD>(entry.pid)));
  HANDLE copy;
  if (!process || !DuplicateHandle(process.get(), entry.handle, GetCurrentProcess(), &copy, 0, FALSE,
                                   DUPLICATE_SAME_ACCESS)) {
    return false;
  }
  const OwnedHandle owner(copy);
  // Asking a pipe for its name would wait for as long as someone is reading from it.
  return GetFileType(copy) == FILE_TYPE_DISK && isAtOrBelow(finalPathOf(copy), top);
}

}  // namespace

std::vector<int> findHolders(const Text& path) {
  const Handle own(path, FILE_READ_ATTRIBUTES);
  const Text top = finalPathOf(own.get());
  if (top.empty()) return {};
  const std::vector<HandleEntry> handles = listHandles();
  const auto isOwn = [&](const HandleEntry& entry) {
    return entry.pid == GetCurrentProcessId() && entry.handle == own.get();
  };
  // The number that stands for files differs between versions of Windows.
  USHORT fileType = 0;
  for (const HandleEntry& entry : handles) {
    if (isOwn(entry)) fileType = entry.type;
  }

  std::set<int> holders;
  for (const HandleEntry& entry : handles) {
    const int pid = static_cast<int>(entry.pid);
    if (entry.type == fileType && !isOwn(entry) && !holders.count(pid) && leadsInto(entry, top))
      holders.insert(pid);
  }
  // A running program holds its file without a handle.
  for (const int pid : processes::list()) {
    const OwnedHandle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid));
    if (process && isAtOrBelow(L"\\\\?\\" + programOf(process.get()), top)) holders.insert(pid);
  }
  return {holders.begin(), holders.end()};
}
