// Starts programs off the JS thread. Node forks on that thread, which copies the host's page tables, and then
// blocks until the child has had a turn on a processor. vfork copies nothing, and blocks only its own thread.
#include "process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

#include "../posix/posix.h"

namespace {

constexpr char kShell[] = "/bin/sh";

struct Pipe {
  int ends[2] = {-1, -1};
  Pipe() {
    if (pipe2(ends, O_CLOEXEC) < 0) throw Failure{errno, "pipe", {}};
    // If the host has closed a standard stream, an end may get its number. The child would then overwrite or
    // lose that end as it sets up its own streams, and Node never closes a descriptor below 3.
    for (int& end : ends) {
      if (end > STDERR_FILENO) continue;
      const int raised = fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
      if (raised < 0) {
        const int error = errno;
        closeEnds();
        throw Failure{error, "pipe", {}};
      }
      close(std::exchange(end, raised));
    }
  }
  Pipe(const Pipe&) = delete;
  ~Pipe() { closeEnds(); }
  int take(int end) { return std::exchange(ends[end], -1); }
  void closeEnds() {
    for (int end : ends) {
      if (end >= 0) close(end);
    }
  }
};

std::vector<char*> terminated(const std::vector<Text>& texts) {
  std::vector<char*> pointers;
  for (const Text& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Runs in the host's memory, so it makes system calls and nothing else. Returns the errno of a failure.
// `arguments` starts with the shell, which is left out unless the program turns out to need it.
int become(const Command& command, const Pipe (&pipes)[3], char** arguments, char** environment) {
  struct sigaction standard{};
  standard.sa_handler = SIG_DFL;
  for (int number = 1; number < NSIG; number++) sigaction(number, &standard, nullptr);
  if (setsid() < 0 || chdir(command.directory.c_str()) < 0) return errno;
  for (int stream = 0; stream < 3; stream++) {
    if (dup2(pipes[stream].ends[stream == 0 ? 0 : 1], stream) < 0) return errno;
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  int error = ENOENT;
  for (const Text& path : command.candidates) {
    execve(path.c_str(), arguments + 1, environment);
    if (errno == ENOEXEC) {
      // Like execvp, we take a file that the kernel cannot run for a shell script without a `#!` line.
      arguments[1] = const_cast<char*>(path.c_str());
      execve(kShell, arguments, environment);
      return errno;
    }
    if (errno != ENOENT && errno != ENOTDIR) error = errno;
  }
  return error;
}

// A function of its own, so that the child overwrites nothing on the stack that the parent still needs.
__attribute__((noinline)) pid_t launch(const Command& command, const Pipe (&pipes)[3], char** arguments,
                                       char** environment, volatile int& error) {
  const pid_t pid = vfork();
  if (pid != 0) return pid;
  error = become(command, pipes, arguments, environment);
  _exit(127);
}

}  // namespace

Process::~Process() {
  for (int stream : streams) {
    if (stream >= 0) close(stream);
  }
}

std::shared_ptr<Process> startProcess(const Command& command) {
  std::vector<char*> arguments = terminated(command.arguments), environment = terminated(command.environment);
  arguments.insert(arguments.begin(), const_cast<char*>(kShell));
  Pipe pipes[3];
  // No handler of the host's may run in the child before it has put them away.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  volatile int error = 0;
  const pid_t pid = launch(command, pipes, arguments.data(), environment.data(), error);
  if (pid < 0) error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);

  if (!error)
    return std::shared_ptr<Process>(new Process{pid, {pipes[0].take(1), pipes[1].take(0), pipes[2].take(0)}});
  if (pid > 0) waitpid(pid, nullptr, 0);
  throw Failure{error, "spawn", command.arguments.front()};
}

Ending awaitProcess(int pid, const Stop& stop) {
  // A blocking wait could not be stopped. Before Linux 5.3 there is no pidfd, and poll() only sleeps.
  constexpr long kPidfdOpen = 434;
  const File handle(static_cast<int>(syscall(kPidfdOpen, pid, 0)));
  pollfd ended{handle.descriptor, POLLIN, 0};
  for (int status;; poll(&ended, 1, handle.descriptor < 0 ? 1 : 100)) {
    const pid_t found = waitpid(pid, &status, WNOHANG);
    if (found < 0) throw Failure{errno, "waitpid", {}};
    if (found > 0) return WIFEXITED(status) ? Ending{WEXITSTATUS(status), 0} : Ending{0, WTERMSIG(status)};
    throwIfStopped(stop);
  }
}
