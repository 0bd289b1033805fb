// What addon.cc and each system's exports.cc share.
#pragma once

#include "job.h"

// Each system's folder defines this.
void addSystemExports(Napi::Object exports);
// Those of macOS and Windows call this.
void addProcessExports(Napi::Object exports);

using Call = const Napi::CallbackInfo&;

inline Napi::Value nothing(Napi::Env env) { return env.Undefined(); }

inline std::vector<Text> toTexts(const Napi::Value& value) {
  const Napi::Array array = value.As<Napi::Array>();
  std::vector<Text> texts;
  for (uint32_t index = 0; index < array.Length(); index++) texts.push_back(toText(array.Get(index)));
  return texts;
}

inline Napi::Array toArray(Napi::Env env, const std::vector<int>& numbers) {
  Napi::Array array = Napi::Array::New(env);
  for (const int number : numbers) array[array.Length()] = number;
  return array;
}
