#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>

#include "platform.h"

// Set by a job that nobody waits for, so that its walks leave the other cores free.
inline thread_local bool walksAlone = false;

// A directory that is yet to be opened. It keeps its parent open, so depth is not limited by path length.
struct Branch {
  std::shared_ptr<const Directory> parent;
  Text name;  // the whole path when there is no parent

  std::shared_ptr<const Directory> open() const {
    return std::make_shared<const Directory>(parent ? parent->child(name) : Directory::open(name));
  }
};

// Calls visit(task, more) on all cores for each task, and for each one that a visit adds to `more`. Newest
// first, which keeps few directories open. The first exception ends the walk and is rethrown.
template <class Task, class Visit>
void walk(std::vector<Task> tasks, const Stop& stop, Visit visit) {
  constexpr unsigned kMaxThreads = 16;
  std::mutex mutex;
  std::condition_variable changed;
  std::exception_ptr failure;
  unsigned busy = 0;

  auto work = [&] {
    std::vector<Task> more;
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [&] { return failure || !tasks.empty() || busy == 0; });
      if (failure || tasks.empty()) return;
      busy++;
      try {
        {
          Task task = std::move(tasks.back());
          tasks.pop_back();
          lock.unlock();
          throwIfStopped(stop);
          visit(task, more);
        }
        lock.lock();
        for (Task& task : more) tasks.push_back(std::move(task));
        more.clear();
      } catch (...) {
        if (!lock) lock.lock();
        if (!failure) failure = std::current_exception();
      }
      busy--;
      changed.notify_all();
    }
  };

  const unsigned threads = walksAlone ? 1 : std::clamp(std::thread::hardware_concurrency(), 1u, kMaxThreads);
  std::vector<std::thread> helpers;
  helpers.reserve(threads);
  try {
    while (helpers.size() + 1 < threads) helpers.emplace_back(work);
  } catch (const std::system_error&) {
    // At the system's thread limit, the ones that did start do all the work.
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}
