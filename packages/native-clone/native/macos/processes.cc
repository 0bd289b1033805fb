#include "../processes.h"

#include <fcntl.h>
#include <libproc.h>
#include <signal.h>
#include <sys/sysctl.h>

#include <algorithm>
#include <cstring>

namespace {

// A list may grow between asking for its size and reading it.
constexpr int kSpareEntries = 64;

template <class Info>
bool readInfo(int pid, int flavor, Info& info) {
  return proc_pidinfo(pid, flavor, 0, &info, sizeof info) == sizeof info;
}

template <class Info>
bool readDescriptor(int pid, int descriptor, int flavor, Info& info) {
  return proc_pidfdinfo(pid, descriptor, flavor, &info, sizeof info) == sizeof info;
}

// A file that has been deleted still shows its last path.
Text pathOf(const vnode_info_path& vnode) {
  if (vnode.vip_vi.vi_stat.vst_nlink == 0) return {};
  return {vnode.vip_path, strnlen(vnode.vip_path, sizeof vnode.vip_path)};
}

// The kernel gives the number of arguments, the program's path, some NULs, the arguments and the environment.
void readTexts(int pid, ProcessDescription& description) {
  int request[] = {CTL_KERN, KERN_PROCARGS2, pid}, count;
  size_t size = 0;
  if (sysctl(request, 3, nullptr, &size, nullptr, 0) < 0) return;
  // With a buffer that is only just large enough, the kernel leaves out the start.
  Text all(size + 4096, '\0');
  size = all.size();
  if (sysctl(request, 3, all.data(), &size, nullptr, 0) < 0 || size < sizeof count) return;
  all.resize(size);
  all.push_back('\0');
  std::memcpy(&count, all.data(), sizeof count);
  const size_t start = all.find_first_not_of('\0', all.find('\0', sizeof count));
  if (start == Text::npos) return;
  size_t end = start;
  while (count-- > 0 && end < all.size()) end = all.find('\0', end) + 1;
  description.arguments = all.substr(start, end - start);
  description.environment = all.substr(end);
}

// A shell with a prompt ignores Ctrl-Z. One that a program drives has a pipe or a socket for its input, and
// no child between two commands.
bool awaitsInput(int pid, const kinfo_proc& process, bool readsPipe) {
  proc_taskinfo task;
  if (!readInfo(pid, PROC_PIDTASKINFO, task) || task.pti_numrunning > 0) return false;
  if (process.kp_proc.p_sigignore & sigmask(SIGTSTP)) return true;
  socket_fdinfo socket;
  if (!readsPipe && !readDescriptor(pid, 0, PROC_PIDFDSOCKETINFO, socket)) return false;
  int children[kSpareEntries];
  return proc_listchildpids(pid, children, sizeof children) == 0;
}

}  // namespace

std::vector<int> processes::list() {
  std::vector<int> pids(std::max(proc_listallpids(nullptr, 0), 0) + kSpareEntries);
  pids.resize(std::max(proc_listallpids(pids.data(), static_cast<int>(pids.size() * sizeof(int))), 0));
  return pids;
}

std::optional<ProcessDescription> processes::describe(int pid) {
  int request[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, pid};
  kinfo_proc process{};
  size_t size = sizeof process;
  if (sysctl(request, 4, &process, &size, nullptr, 0) < 0 || size == 0) return std::nullopt;

  ProcessDescription description;
  description.name = process.kp_proc.p_comm;
  description.parent = process.kp_eproc.e_ppid;
  const timeval& start = process.kp_proc.p_starttime;
  description.startedAtMs = start.tv_sec * 1e3 + start.tv_usec / 1e3;
  readTexts(pid, description);
  pipe_fdinfo pipe;
  if (readDescriptor(pid, 0, PROC_PIDFDPIPEINFO, pipe)) description.inputPipe = pipe.pipeinfo.pipe_handle;
  for (const int output : {1, 2}) {
    if (readDescriptor(pid, output, PROC_PIDFDPIPEINFO, pipe))
      description.outputPipes[output - 1] = pipe.pipeinfo.pipe_peerhandle;
  }
  description.awaitsInput = awaitsInput(pid, process, description.inputPipe != 0);
  return description;
}

Text processes::workingDirectory(int pid) {
  proc_vnodepathinfo directories;
  return readInfo(pid, PROC_PIDVNODEPATHINFO, directories) ? pathOf(directories.pvi_cdir) : Text{};
}

std::vector<WrittenFile> processes::filesOpenForWriting(int pid) {
  constexpr int kEntry = sizeof(proc_fdinfo);
  const int needed = proc_pidinfo(pid, PROC_PIDLISTFDS, 0, nullptr, 0);
  if (needed <= 0) return {};
  std::vector<proc_fdinfo> descriptors(needed / kEntry + kSpareEntries);
  const int room = static_cast<int>(descriptors.size()) * kEntry;
  descriptors.resize(std::max(proc_pidinfo(pid, PROC_PIDLISTFDS, 0, descriptors.data(), room), 0) / kEntry);

  std::vector<WrittenFile> files;
  for (const proc_fdinfo& descriptor : descriptors) {
    vnode_fdinfowithpath file;
    if (descriptor.proc_fdtype == PROX_FDTYPE_VNODE &&
        readDescriptor(pid, descriptor.proc_fd, PROC_PIDFDVNODEPATHINFO, file) &&
        (file.pfi.fi_openflags & FWRITE)) {
      files.push_back({descriptor.proc_fd, pathOf(file.pvip)});
    }
  }
  return files;
}
