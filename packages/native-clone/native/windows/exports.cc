// Each of these is quick, or is called only after a failure, so they run on the JS thread.
#include "process.h"
// Must follow windows.h.
#include "../exports.h"

namespace {

Napi::Value holders(Call call) try {
  return toArray(call.Env(), findHolders(toText(call[0])));
} catch (const Failure&) {
  return Napi::Array::New(call.Env());
}

Napi::Value readLinkType(Call call) try {
  const auto link =
      Handle(toText(call[0]), FILE_READ_ATTRIBUTES).query<FILE_ATTRIBUTE_TAG_INFO>(FileAttributeTagInfo);
  if (link.ReparseTag == IO_REPARSE_TAG_MOUNT_POINT) return Napi::String::New(call.Env(), "junction");
  return Napi::String::New(call.Env(), link.FileAttributes & FILE_ATTRIBUTE_DIRECTORY ? "dir" : "file");
} catch (const Failure&) {
  return call.Env().Undefined();
}

bool setLimits(HANDLE job, DWORD flags) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = flags;
  return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

// Node's own job lets a child's children leave it, so it ends git's launcher and not git. Ours is nested in
// Node's, and lets nothing leave. Its handle is closed when both functions have been collected, or when we
// die.
Napi::Value groupProcess(Call call) {
  const Napi::Env env = call.Env();
  const DWORD pid = call[0].As<Napi::Number>().Uint32Value();
  const OwnedHandle process(OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, pid));
  const std::shared_ptr<void> job = OwnedHandle(CreateJobObjectW(nullptr, nullptr));
  if (!process || !job || !setLimits(job.get(), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE) ||
      !AssignProcessToJobObject(job.get(), process.get())) {
    return env.Undefined();
  }
  Napi::Object group = Napi::Object::New(env);
  group["kill"] = Napi::Function::New(env, [job](Call) { TerminateJobObject(job.get(), 1); });
  group["letOutliveUs"] = Napi::Function::New(env, [job](Call) { setLimits(job.get(), 0); });
  return group;
}

}  // namespace

void addSystemExports(Napi::Object exports) {
  const Napi::Env env = exports.Env();
  addProcessExports(exports);
  exports["findHolders"] = Napi::Function::New<holders>(env);
  exports["readLinkType"] = Napi::Function::New<readLinkType>(env);
  exports["groupProcess"] = Napi::Function::New<groupProcess>(env);
}
