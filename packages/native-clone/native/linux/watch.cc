// Watches a tree with inotify, which queues an event before the system call that caused it returns.
#include <poll.h>
#include <sys/inotify.h>

#include <fstream>

#include "../posix/posix.h"

namespace {

// A write through a mapping or a new hard link sends no event of its own, but the open before it does.
constexpr uint32_t kReading = IN_OPEN | IN_ISDIR;
constexpr uint32_t kEvents =
    IN_OPEN | IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;

// The user's editors and build tools draw on the same allowance.
size_t watchesToSpare() {
  size_t limit = 0;
  std::ifstream("/proc/sys/fs/inotify/max_user_watches") >> limit;
  return limit / 10;
}

class InotifyWatch : public Watch {
 public:
  explicit InotifyWatch(int descriptor) : queue_(descriptor) {}

  bool add(const Text& directory) {
    return inotify_add_watch(queue_.descriptor, directory.c_str(), kEvents | IN_ONLYDIR | IN_DONT_FOLLOW) >=
           0;
  }

  bool forgetReads() override {
    alignas(inotify_event) char buffer[1 << 16];
    for (ssize_t length; (length = read(queue_.descriptor, buffer, sizeof buffer)) > 0;) {
      for (const char* at = buffer; at < buffer + length;) {
        const auto* event = reinterpret_cast<const inotify_event*>(at);
        if (event->mask != kReading) return false;
        at += sizeof *event + event->len;
      }
    }
    return errno == EAGAIN;
  }

  bool isQuiet() const override {
    pollfd events{queue_.descriptor, POLLIN, 0};
    return poll(&events, 1, 0) == 0;
  }

 private:
  const File queue_;
};

}  // namespace

std::unique_ptr<Watch> platform::watch(const std::function<std::vector<Text>()>& listDirectories) {
  const std::vector<Text> directories = listDirectories();
  if (directories.size() > watchesToSpare()) return nullptr;
  const int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (descriptor < 0) return nullptr;
  auto watch = std::make_unique<InotifyWatch>(descriptor);
  for (const Text& directory : directories) {
    if (!watch->add(directory)) return nullptr;
  }
  return watch;
}
