// The exports that only some systems have. src/addon.ts declares them.
#pragma once

#include "job.h"

// The folders of macOS and Windows each define this.
void addSystemExports(Napi::Object exports);
// Both of them call this.
void addProcessExports(Napi::Object exports);

inline Napi::Array toArray(Napi::Env env, const std::vector<int>& numbers) {
  Napi::Array array = Napi::Array::New(env);
  for (const int number : numbers) array[array.Length()] = number;
  return array;
}
