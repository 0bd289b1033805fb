// Each of these takes a few system calls, so they run on the JS thread.
#ifndef __linux__
#include "processes.h"

#include "exports.h"

namespace {

int pidOf(Call call) { return call[0].As<Napi::Number>().Int32Value(); }

// A path need not be valid Unicode, so it goes across in the system's own encoding.
Napi::Value toBuffer(Napi::Env env, const Text& text) {
  return Napi::Buffer<Char>::Copy(env, text.data(), text.size());
}

Napi::Value listProcesses(Call call) { return toArray(call.Env(), processes::list()); }

Napi::Value describeProcess(Call call) {
  const Napi::Env env = call.Env();
  const auto description = processes::describe(pidOf(call));
  if (!description) return env.Undefined();
  Napi::Object result = Napi::Object::New(env);
  result["name"] = toValue(env, description->name);
  result["parent"] = description->parent;
  result["startedAtMs"] = description->startedAtMs;
  result["awaitsInput"] = description->awaitsInput;
  result["commandLine"] = toValue(env, description->arguments);
  result["environment"] = toValue(env, description->environment);
  Napi::Array pipes = Napi::Array::New(env);
  for (const uint64_t pipe :
       {description->inputPipe, description->outputPipes[0], description->outputPipes[1]})
    pipes[pipes.Length()] = pipe ? std::to_string(pipe) : "";
  result["pipes"] = pipes;
  return result;
}

Napi::Value readWorkingDirectory(Call call) {
  return toBuffer(call.Env(), processes::workingDirectory(pidOf(call)));
}

Napi::Value listWrittenFiles(Call call) {
  Napi::Array result = Napi::Array::New(call.Env());
  for (const WrittenFile& file : processes::filesOpenForWriting(pidOf(call))) {
    Napi::Object entry = Napi::Object::New(call.Env());
    entry["descriptor"] = file.descriptor;
    entry["path"] = toBuffer(call.Env(), file.path);
    result[result.Length()] = entry;
  }
  return result;
}

}  // namespace

void addProcessExports(Napi::Object exports) {
  const Napi::Env env = exports.Env();
  exports["listProcesses"] = Napi::Function::New<listProcesses>(env);
  exports["describeProcess"] = Napi::Function::New<describeProcess>(env);
  exports["readWorkingDirectory"] = Napi::Function::New<readWorkingDirectory>(env);
  exports["listWrittenFiles"] = Napi::Function::New<listWrittenFiles>(env);
}
#endif
