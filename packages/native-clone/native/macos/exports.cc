#include "../exports.h"

#include <sys/clonefile.h>

#include "../posix/posix.h"

namespace {

// The source is opened first, so that a directory that has taken its place is not cloned whole.
Napi::Value cloneFile(const Napi::CallbackInfo& call) {
  return Job::start(call.Env(), [source = toText(call[0]), destination = toText(call[1])](const Stop&) {
    const File file(open(source.c_str(), kReadFile));
    struct stat info;
    if (file.descriptor < 0 || fstat(file.descriptor, &info) < 0) throw Failure{errno, "open", source};
    if (!S_ISREG(info.st_mode)) throw Failure{ENOTSUP, "clonefile", source};
    if (fclonefileat(file.descriptor, AT_FDCWD, destination.c_str(), CLONE_NOOWNERCOPY) < 0)
      throw Failure{errno, "clonefile", destination};
    return [](Napi::Env env) { return env.Undefined(); };
  });
}

}  // namespace

void addSystemExports(Napi::Object exports) {
  addProcessExports(exports);
  exports["cloneFile"] = Napi::Function::New<cloneFile>(exports.Env());
}
