#pragma once

#include "handle.h"

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// Some questions are answered only by ntdll, which has no import library in every toolchain.
template <class Function>
Function* fromNtdll(const char* name) {
  const FARPROC address = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), name);
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(address));
}

// The \\?\ path of an open file or directory, with links and short names resolved. Empty if it has none.
Text finalPathOf(HANDLE handle);
// The path of the process's program. Empty if it is hidden from us.
Text programOf(HANDLE process);
// The processes that have something open at or below `path`. Those of other users are hidden.
std::vector<int> findHolders(const Text& path);
