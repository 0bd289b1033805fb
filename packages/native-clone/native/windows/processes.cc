// Windows has no call for another process's working directory, so it is read from that process's memory.
#include "../processes.h"

#include "process.h"
// These must follow windows.h.
#include <tlhelp32.h>
#include <winternl.h>

#include <algorithm>

namespace {

constexpr DWORD kLongestPath = 32768;
// Offsets in a 64-bit RTL_USER_PROCESS_PARAMETERS, which winternl.h declares only in part.
constexpr size_t kDirectory = 0x38, kCommandLine = 0x70, kEnvironment = 0x80, kEnvironmentSize = 0x3f0;
constexpr size_t kLongestText = 1 << 20;

class Process {
 public:
  explicit Process(int pid) : handle_(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, pid)) {
    using Query = NTSTATUS NTAPI(HANDLE, PROCESSINFOCLASS, void*, ULONG, ULONG*);
    static Query* const query = fromNtdll<Query>("NtQueryInformationProcess");
    if (!handle_ || query(handle_.get(), ProcessBasicInformation, &basics_, sizeof basics_, nullptr) < 0)
      return;
    const char* block = reinterpret_cast<const char*>(basics_.PebBaseAddress);
    parameters_ = read<const char*>(block + offsetof(PEB, ProcessParameters));
  }

  bool isReadable() const { return parameters_ != nullptr; }
  HANDLE handle() const { return handle_.get(); }
  // winternl.h has another name for this field in each toolchain, but it is always the last.
  int parent() const { return static_cast<int>(reinterpret_cast<const ULONG_PTR*>(&basics_ + 1)[-1]); }

  Text parameter(size_t offset) const {
    const auto text = read<UNICODE_STRING>(parameters_ + offset);
    return readText(text.Buffer, text.Length);
  }

  Text environment() const {
    return readText(read<const void*>(parameters_ + kEnvironment),
                    read<size_t>(parameters_ + kEnvironmentSize));
  }

 private:
  template <class Value>
  Value read(const void* address) const {
    Value value{};
    return ReadProcessMemory(handle_.get(), address, &value, sizeof value, nullptr) ? value : Value{};
  }

  Text readText(const void* address, size_t bytes) const {
    Text text(std::min(bytes, kLongestText) / sizeof(Char), L'\0');
    const size_t size = text.size() * sizeof(Char);
    return ReadProcessMemory(handle_.get(), address, text.data(), size, nullptr) ? text : Text{};
  }

  const OwnedHandle handle_;
  PROCESS_BASIC_INFORMATION basics_{};
  const char* parameters_ = nullptr;
};

}  // namespace

Text finalPathOf(HANDLE handle) {
  Text path(kLongestPath, L'\0');
  const DWORD length = GetFinalPathNameByHandleW(handle, path.data(), kLongestPath, 0);
  return path.substr(0, length < kLongestPath ? length : 0);
}

Text programOf(HANDLE process) {
  Text path(kLongestPath, L'\0');
  DWORD length = kLongestPath;
  return QueryFullProcessImageNameW(process, 0, path.data(), &length) ? path.substr(0, length) : Text{};
}

std::vector<int> processes::list() {
  const HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  if (snapshot == INVALID_HANDLE_VALUE) return {};
  const OwnedHandle owner(snapshot);
  std::vector<int> pids;
  PROCESSENTRY32W entry{};
  entry.dwSize = sizeof entry;
  for (BOOL found = Process32FirstW(snapshot, &entry); found; found = Process32NextW(snapshot, &entry))
    pids.push_back(entry.th32ProcessID);
  return pids;
}

std::optional<ProcessDescription> processes::describe(int pid) {
  const Process process(pid);
  FILETIME created, unused;
  if (!process.isReadable() || !GetProcessTimes(process.handle(), &created, &unused, &unused, &unused))
    return std::nullopt;

  ProcessDescription description;
  const Text program = programOf(process.handle());
  description.name = program.substr(program.rfind(kSeparator) + 1);
  description.parent = process.parent();
  // Windows counts steps of 100 nanoseconds from the year 1601.
  description.startedAtMs =
      (created.dwHighDateTime * 0x1p32 + created.dwLowDateTime) / 1e4 - 11'644'473'600e3;
  // Windows cannot tell. A shell that is at work keeps its directory from being moved all the same.
  description.awaitsInput = true;
  // Each program splits its own command line, so this is exact only for words without spaces or quotes.
  description.arguments = process.parameter(kCommandLine) + L' ';
  std::replace(description.arguments.begin(), description.arguments.end(), L' ', L'\0');
  description.environment = process.environment();
  return description;
}

Text processes::workingDirectory(int pid) {
  const Process process(pid);
  return process.isReadable() ? process.parameter(kDirectory) : Text{};
}

std::vector<WrittenFile> processes::filesOpenForWriting(int) { return {}; }
