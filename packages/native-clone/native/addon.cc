// The exports that src/addon.ts declares, which has checked the arguments. Those of one system alone are in
// its folder's exports.cc.
#include <cstring>

#include "exports.h"
#include "trees.h"
#include "walk.h"

namespace exported {

static Napi::Value probe(Call call) {
  return Job::start(call.Env(), [path = toText(call[0])](const Stop&) {
    return [capability = platform::probe(Directory::resolve(path))](Napi::Env env) {
      Napi::Object result = Napi::Object::New(env);
      result["backend"] = capability.backend ? Napi::String::New(env, capability.backend) : env.Null();
      if (!capability.backend) result["reason"] = capability.reason;
      return result;
    };
  });
}

static Napi::Value createTree(Call call) {
  const Text parent = toText(call[0]), name = toText(call[1]);
  const std::string backend = call[2].As<Napi::String>();
  return Job::start(call.Env(), [=](const Stop&) {
    platform::createTree(Directory::resolve(parent), name, backend);
    return nothing;
  });
}

static Napi::Value cloneTree(Call call) {
  const Text source = toText(call[0]), parent = toText(call[1]), name = toText(call[2]);
  const std::string backend = call[3].As<Napi::String>();
  const bool background = call[4].ToBoolean();
  return Job::start(call.Env(), [=](const Stop& stop) {
    walksAlone = background;
    platform::cloneTree(source, Directory::resolve(parent), name, backend, stop);
    return nothing;
  });
}

#ifndef _WIN32
static Napi::Value copyTree(Call call) {
  const Text source = toText(call[0]), parent = toText(call[1]), name = toText(call[2]),
             linkTo = toText(call[3]);
  const bool background = call[4].ToBoolean();
  return Job::start(call.Env(), [=](const Stop& stop) {
    walksAlone = background;
    if (background) platform::lowerThreadPriority();
    return [bytes = ::copyTree(source, Directory::resolve(parent), name, linkTo, stop)](Napi::Env env) {
      return Napi::Number::New(env, static_cast<double>(bytes));
    };
  });
}

static Napi::Value listTree(Call call) {
  const bool background = call[1].ToBoolean();
  return Job::start(call.Env(), [path = toText(call[0]), background](const Stop& stop) {
    walksAlone = background;
    if (background) platform::lowerThreadPriority();
    return [listing = ::listTree(path, stop)](Napi::Env env) {
      Napi::Object result = Napi::Object::New(env);
      result["text"] = Napi::Buffer<Char>::Copy(env, listing.text.data(), listing.text.size());
      result["bytes"] = static_cast<double>(listing.bytes);
      result["entries"] = static_cast<double>(listing.entries);
      return result;
    };
  });
}
#endif

static Napi::Value flushTree(Call call) {
  return Job::start(call.Env(), [path = toText(call[0])](const Stop& stop) {
    platform::flush(Directory::open(path), stop);
    return nothing;
  });
}

static Napi::Value deleteTree(Call call) {
  const Text parent = toText(call[0]), name = toText(call[1]);
  std::optional<double> keepWrittenSince;
  if (call[2].IsNumber()) keepWrittenSince = call[2].As<Napi::Number>().DoubleValue();
  return Job::start(call.Env(), [=](const Stop& stop) {
    ::deleteTree(parent, name, keepWrittenSince, stop);
    return nothing;
  });
}

static Napi::Value findWritten(Call call) {
  const double since = call[1].As<Napi::Number>();
  return Job::start(call.Env(), [path = toText(call[0]), since, skip = toTexts(call[2])](const Stop& stop) {
    // One buffer for all the paths, each ended by a NUL, takes far less of the JS thread's time than one
    // each.
    Text paths;
    for (const Text& relative : ::findWritten(path, since, skip, stop)) paths.append(relative).push_back(0);
    return [paths = std::move(paths)](Napi::Env env) {
      return Napi::Buffer<Char>::Copy(env, paths.data(), paths.size());
    };
  });
}

static Napi::Value describeSize(Napi::Env env, const TreeSize& size) {
  Napi::Object result = Napi::Object::New(env);
  result["bytes"] = static_cast<double>(size.bytes);
  result["files"] = static_cast<double>(size.files);
  result["lastChangeMs"] = size.lastChangeMs;
  result["isCopyable"] = size.isCopyable;
  return result;
}

static Napi::Value measureTree(Call call) {
  return Job::start(call.Env(), [path = toText(call[0]), skip = toTexts(call[1])](const Stop& stop) {
    return [size = ::measureTree(path, skip, stop)](Napi::Env env) { return describeSize(env, size); };
  });
}

static Napi::Value measureTogether(Call call) {
  return Job::start(call.Env(), [paths = toTexts(call[0])](const Stop& stop) {
    return [joint = ::measureTogether(paths, stop)](Napi::Env env) {
      Napi::Array trees = Napi::Array::New(env), holdings = Napi::Array::New(env);
      for (const TreeSize& size : joint.trees) trees.Set(trees.Length(), describeSize(env, size));
      for (const auto& [indexes, bytes] : joint.holdings) {
        Napi::Array holders = Napi::Array::New(env);
        for (const uint32_t index : indexes) holders.Set(holders.Length(), index);
        Napi::Object holding = Napi::Object::New(env);
        holding["trees"] = holders;
        holding["bytes"] = static_cast<double>(bytes);
        holdings.Set(holdings.Length(), holding);
      }
      Napi::Object result = Napi::Object::New(env);
      result["trees"] = trees;
      result["holdings"] = holdings;
      result["mayMissClones"] = joint.mayMissClones;
      return result;
    };
  });
}

static Napi::Value sealTree(Call call) {
  return Job::start(call.Env(), [path = toText(call[0])](const Stop& stop) {
    return [seal = ::sealTree(path, stop)](Napi::Env env) {
      return Napi::Buffer<Char>::Copy(env, seal.data(), seal.size());
    };
  });
}

// Copied, since JS may change or free the buffer meanwhile. What is no seal stays empty, and fails the check.
static Text toSeal(const Napi::Value& value) {
  Text seal;
  if (value.IsBuffer()) {
    const auto bytes = value.As<Napi::Buffer<char>>();
    if (bytes.Length() % sizeof(Char) == 0) seal.resize(bytes.Length() / sizeof(Char));
    if (!seal.empty()) std::memcpy(seal.data(), bytes.Data(), bytes.Length());
  }
  return seal;
}

static Napi::Value checkSeal(Call call) {
  const bool justCloned = call[2].ToBoolean();
  return Job::start(call.Env(),
                    [path = toText(call[0]), seal = toSeal(call[1]), justCloned](const Stop& stop) {
                      return [intact = ::checkSeal(path, seal, justCloned, stop)](Napi::Env env) {
                        return Napi::Boolean::New(env, intact);
                      };
                    });
}

static Napi::Value watchSeal(Call call) {
  return Job::start(call.Env(), [path = toText(call[0]), seal = toSeal(call[1])](const Stop& stop) {
    const auto watch = std::make_shared<std::unique_ptr<Watch>>(::watchSeal(path, seal, stop));
    return [watch](Napi::Env env) -> Napi::Value {
      if (!*watch) return env.Null();
      Napi::Object result = Napi::Object::New(env);
      result["isQuiet"] = Napi::Function::New(
          env, [watch](Call call) { return Napi::Boolean::New(call.Env(), *watch && (*watch)->isQuiet()); });
      // The kernel takes a while to drop thousands of watches.
      result["close"] = Napi::Function::New(env, [watch](Call call) {
        const auto closing = std::make_shared<std::unique_ptr<Watch>>(std::move(*watch));
        return Job::start(call.Env(), [closing](const Stop&) {
          closing->reset();
          return nothing;
        });
      });
      return result;
    };
  });
}

}  // namespace exported

static Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  exports["probe"] = Napi::Function::New<exported::probe>(env);
  exports["createTree"] = Napi::Function::New<exported::createTree>(env);
  exports["cloneTree"] = Napi::Function::New<exported::cloneTree>(env);
  exports["deleteTree"] = Napi::Function::New<exported::deleteTree>(env);
  exports["findWritten"] = Napi::Function::New<exported::findWritten>(env);
  exports["flushTree"] = Napi::Function::New<exported::flushTree>(env);
  exports["measureTree"] = Napi::Function::New<exported::measureTree>(env);
  exports["measureTogether"] = Napi::Function::New<exported::measureTogether>(env);
  exports["sealTree"] = Napi::Function::New<exported::sealTree>(env);
  exports["checkSeal"] = Napi::Function::New<exported::checkSeal>(env);
  exports["watchSeal"] = Napi::Function::New<exported::watchSeal>(env);
#ifndef _WIN32
  exports["copyTree"] = Napi::Function::New<exported::copyTree>(env);
  exports["listTree"] = Napi::Function::New<exported::listTree>(env);
#endif
  addSystemExports(exports);
  return exports;
}

NODE_API_MODULE(native_clone, initialize)
