// Runs work on a thread of its own, since a long job in libuv's small pool would hold up the host's I/O.
#pragma once

#define NAPI_CPP_EXCEPTIONS
#define NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS
#include <napi.h>

#include <functional>
#include <thread>

#include "platform.h"

#ifdef _WIN32
inline Text toText(const Napi::Value& value) {
  const std::u16string text = value.As<Napi::String>();
  return {text.begin(), text.end()};
}
inline Napi::String toValue(Napi::Env env, const Text& text) {
  return Napi::String::New(env, std::u16string(text.begin(), text.end()));
}
#else
inline Text toText(const Napi::Value& value) {
  if (!value.IsBuffer()) return value.As<Napi::String>();
  const auto bytes = value.As<Napi::Buffer<char> >();
  return {bytes.Data(), bytes.Length()};
}
inline Napi::String toValue(Napi::Env env, const Text& text) { return Napi::String::New(env, text); }
#endif

class Job {
 public:
  // Work runs off the JS thread, and returns the step that makes its JS value on that thread.
  using Reply = std::function<Napi::Value(Napi::Env)>;
  using Work = std::function<Reply(const Stop&)>;

  static Napi::Value start(Napi::Env env, Work work) {
    Job* job = new Job(env);
    job->channel_ = Channel::New(env, "native-clone", 0, 1, job, finalize, static_cast<void*>(nullptr));
    try {
      job->thread_ = std::thread([job, work = std::move(work)] { job->run(work); });
    } catch (const std::system_error&) {
      job->run(
          [](const Stop&) -> Reply { throw Failure{EAGAIN, "thread", {}, "no thread could be started"}; });
    }
    return job->deferred_.Promise();
  }

 private:
  explicit Job(Napi::Env env) : deferred_(env) {}

  void run(const Work& work) {
    try {
      reply_ = work(stop_);
    } catch (const Failure& failure) {
      failure_ = failure;
    } catch (const std::exception& error) {
      failure_ = Failure{ENOMEM, "allocate", {}, error.what()};
    }
    // A channel that is closing has already let go of this thread.
    if (channel_.NonBlockingCall() == napi_ok) channel_.Release();
  }

  static void settle(Napi::Env env, Napi::Function, Job* job, void*) {
    if (env == nullptr) return;
    if (!job->failure_) return job->deferred_.Resolve(job->reply_(env));
    Napi::Object failure = Napi::Object::New(env);
    failure["errno"] = job->failure_->error;
    failure["syscall"] = job->failure_->syscall;
    failure["path"] = toValue(env, job->failure_->path);
    failure["detail"] = job->failure_->detail;
    job->deferred_.Reject(failure);
  }

  // Also runs when a worker is terminated in mid-job. Node then frees the channel and may unload this
  // library, so the thread has to be gone first.
  static void finalize(Napi::Env, void*, Job* job) {
    job->stop_ = true;
    if (job->thread_.joinable()) job->thread_.join();
    delete job;
  }

  using Channel = Napi::TypedThreadSafeFunction<Job, void, settle>;

  Napi::Promise::Deferred deferred_;
  Channel channel_;
  std::thread thread_;
  Stop stop_{false};
  Reply reply_;
  std::optional<Failure> failure_;
};
