#include "../exports.h"

#include "../trees.h"
#include "../walk.h"
#include "compare.h"
#include "process.h"
#include "salvage.h"

namespace exported {

static Napi::Value moveUntouched(Call call) {
  const Text source = toText(call[0]), parent = toText(call[1]), name = toText(call[2]);
  const auto names = call[3].As<Napi::Buffer<char>>();
  const auto numbers = call[4].As<Napi::Uint32Array>();
  const auto* first = reinterpret_cast<const Stamp*>(numbers.Data());
  const bool background = call[5].ToBoolean();
  return Job::start(call.Env(), [=, joined = Text(names.Data(), names.Length()),
                                 stamps = std::vector(first, first + numbers.ByteLength() / sizeof(Stamp))](
                                    const Stop& stop) {
    walksAlone = background;
    std::vector<Text> paths;
    for (size_t at = 0; at < joined.size(); at += paths.back().size() + 1) paths.emplace_back(&joined[at]);
    if (paths.size() != stamps.size()) throw Failure{EINVAL, "rename", source, "each path needs one stamp"};
    return [moved = ::moveUntouched(source, parent, name, paths, stamps, stop)](Napi::Env env) {
      auto result = Napi::Uint32Array::New(env, moved.size() * sizeof(Stamp) / sizeof(uint32_t));
      std::copy(moved.begin(), moved.end(), reinterpret_cast<Stamp*>(result.Data()));
      return result;
    };
  });
}

static Napi::Value compareTree(Call call) {
  const auto table = call[2].As<Napi::Uint32Array>();
  const auto* first = reinterpret_cast<const Expected*>(table.Data());
  const double since = call[3].As<Napi::Number>();
  const bool isComplete = call[4].ToBoolean();
  return Job::start(call.Env(), [root = toText(call[0]), paths = toText(call[1]), since, isComplete,
                                 files = std::vector(first, first + table.ByteLength() / sizeof(Expected))](
                                    const Stop& stop) {
    return [found = ::compareTree(root, paths, files, since, isComplete, stop)](Napi::Env env) {
      const auto toBuffer = [&](const Text& text) {
        return Napi::Buffer<Char>::Copy(env, text.data(), text.size());
      };
      auto touched = Napi::Uint32Array::New(env, found.touched.size());
      std::copy(found.touched.begin(), found.touched.end(), touched.Data());
      Napi::Object result = Napi::Object::New(env);
      result["touched"] = touched;
      result["added"] = toBuffer(found.added);
      result["missing"] = toBuffer(found.missing);
      result["changedDirectories"] = toBuffer(found.changedDirectories);
      return result;
    };
  });
}

static Napi::Value startProcess(Call call) {
  const Command command{toTexts(call[0]), toTexts(call[1]), toTexts(call[2]), toText(call[3])};
  return Job::start(call.Env(), [command](const Stop&) {
    return [process = ::startProcess(command)](Napi::Env env) {
      Napi::Array result = Napi::Array::New(env);
      result[0u] = process->pid;
      for (uint32_t stream = 0; stream < 3; stream++) {
        result[stream + 1] = process->streams[stream];
      }
      for (int& stream : process->streams) stream = -1;
      return result;
    };
  });
}

static Napi::Value awaitProcess(Call call) {
  return Job::start(call.Env(), [pid = call[0].As<Napi::Number>().Int32Value()](const Stop& stop) {
    return [ending = ::awaitProcess(pid, stop)](Napi::Env env) {
      Napi::Object result = Napi::Object::New(env);
      result["code"] = ending.code;
      result["signal"] = ending.signal;
      return result;
    };
  });
}

}  // namespace exported

void addSystemExports(Napi::Object exports) {
  const Napi::Env env = exports.Env();
  exports["compareTree"] = Napi::Function::New<exported::compareTree>(env);
  exports["moveUntouched"] = Napi::Function::New<exported::moveUntouched>(env);
  exports["startProcess"] = Napi::Function::New<exported::startProcess>(env);
  exports["awaitProcess"] = Napi::Function::New<exported::awaitProcess>(env);
}
