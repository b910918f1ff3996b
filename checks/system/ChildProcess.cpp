#include "checks/system/ChildProcess.h"

#include "llvm/Support/Errno.h"

#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <future>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cgotidy {

Expected<std::unique_ptr<ChildProcess>> ChildProcess::start(ArrayRef<std::string> Command,
                                                            const Setup &How) {
  auto Child = std::make_unique<ChildProcess>();
  Child->LeadsGroup = How.LeadsGroup;
  posix_spawn_file_actions_t Actions;
  posix_spawnattr_t Attributes;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, How.LeadsGroup ? POSIX_SPAWN_SETPGROUP : 0);

  // Unlike a pipe, a socket can be written without SIGPIPE, which is the host's to handle.
  int Failure = 0;
  std::vector<int> FarEnds;
  const std::array NearEnds = {&Child->Input, &Child->Output, &Child->Errors};
  for (int Stream = 0; Stream < (How.CapturesErrors ? 3 : 2) && Failure == 0; ++Stream) {
    std::array<int, 2> Ends = {-1, -1};
    Failure = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0
                  ? errno
                  : posix_spawn_file_actions_adddup2(&Actions, Ends[1], Stream);
    *NearEnds[Stream] = Ends[0];
    FarEnds.push_back(Ends[1]);
  }

  if (Failure == 0 && !How.Folder.empty())
    Failure = posix_spawn_file_actions_addchdir_np(&Actions, How.Folder.c_str());

  std::vector<char *> Arguments;
  for (const std::string &Argument : Command)
    Arguments.push_back(const_cast<char *>(Argument.c_str()));
  Arguments.push_back(nullptr);
  if (Failure == 0)
    Failure =
        posix_spawnp(&Child->Id, Arguments[0], &Actions, &Attributes, Arguments.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  posix_spawnattr_destroy(&Attributes);
  llvm::for_each(FarEnds, ::close);
  if (Failure != 0)
    return llvm::createStringError("cannot run '" + Command[0] +
                                   "': " + llvm::sys::StrError(Failure));
  return Child;
}

ChildProcess::~ChildProcess() {
  kill();
  if (Id > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, Id, nullptr, 0);
  for (const int End : {Input, Output, Errors})
    ::close(End);
}

void ChildProcess::closeInput() const { ::shutdown(Input, SHUT_WR); }

void ChildProcess::kill() const {
  if (Id > 0)
    ::kill(LeadsGroup ? -Id : Id, SIGKILL);
}

int ChildProcess::wait() const {
  // It stays unreaped, so that its number is no other process's while kill() can be called.
  siginfo_t Ended = {};
  llvm::sys::RetryAfterSignal(-1, waitid, P_PID, Id, &Ended, WEXITED | WNOWAIT);
  return Ended.si_code == CLD_EXITED ? Ended.si_status : 128 + Ended.si_status;
}

bool writeWhole(int Descriptor, StringRef Bytes) {
  while (!Bytes.empty()) {
    ssize_t Count = ::send(Descriptor, Bytes.data(), Bytes.size(), MSG_NOSIGNAL);
    if (Count < 0 && errno == ENOTSOCK)
      Count = ::write(Descriptor, Bytes.data(), Bytes.size());
    if (Count < 0 && errno != EINTR)
      return false;
    Bytes = Bytes.drop_front(std::max<ssize_t>(0, Count));
  }
  return true;
}

bool awaitInput(int Descriptor, std::chrono::milliseconds Limit) {
  pollfd Watched{Descriptor, POLLIN, 0};
  return ::poll(&Watched, 1, static_cast<int>(Limit.count())) > 0;
}

static std::string readToEnd(int Descriptor) {
  llvm::SmallString<0> Bytes;
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(Descriptor, Bytes));
  return Bytes.str().str();
}

Expected<ProgramOutput> runProgram(ArrayRef<std::string> Command, StringRef Input,
                                   const std::string &Folder, function_ref<bool()> ShouldStop,
                                   function_ref<std::string()> LaterInput) {
  std::unique_ptr<ChildProcess> Child;
  if (llvm::Error Failure =
          ChildProcess::start(Command, {/*CapturesErrors=*/true, false, Folder}).moveInto(Child))
    return Failure;
  std::future<std::string> Errors = std::async(std::launch::async, [&] {
    if (writeWhole(Child->input(), Input) && LaterInput)
      writeWhole(Child->input(), LaterInput());
    Child->closeInput();
    return readToEnd(Child->errors());
  });
  while (ShouldStop && !awaitInput(Child->output(), std::chrono::milliseconds(5)))
    if (ShouldStop())
      Child->kill();
  std::string Output = readToEnd(Child->output());
  const std::string Complaint = StringRef(Errors.get()).trim().str();
  if (const int Status = Child->wait(); Status != 0)
    return llvm::createStringError(Complaint.empty() ? "'" + Command[0] + "' ended with status " +
                                                           std::to_string(Status)
                                                     : Complaint);
  return ProgramOutput{std::move(Output), Complaint};
}

} // namespace cgotidy
