// Runs programs, with no shell.
#pragma once

#include "checks/system/LLVM.h"

#include <chrono>
#include <sys/types.h>

namespace cgotidy {

class ChildProcess {
public:
  struct Setup {
    /// Otherwise it writes to this process's standard error.
    bool CapturesErrors = false;
    /// kill() then reaches the processes that it starts too.
    bool LeadsGroup = false;
    /// Where it runs; empty for here.
    std::string Folder = "";
  };

  /// Command[0] is a path, or a name to look for on PATH.
  static Expected<std::unique_ptr<ChildProcess>> start(ArrayRef<std::string> Command,
                                                       const Setup &How);
  ChildProcess() = default;
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  /// Kills it if it is still running.
  ~ChildProcess();

  int input() const { return Input; }
  int output() const { return Output; }
  int errors() const { return Errors; }

  /// It reads the end of its input, and later writes fail.
  void closeInput() const;
  void kill() const;
  /// Its exit status, or 128 plus the signal that ended it.
  int wait() const;

private:
  pid_t Id = 0;
  bool LeadsGroup = false;
  int Input = -1;
  int Output = -1;
  int Errors = -1;
};

/// False if the other end is closed.
bool writeWhole(int Descriptor, StringRef Bytes);

/// Whether there is something to read, or the end, before the time is up.
bool awaitInput(int Descriptor, std::chrono::milliseconds Limit);

struct ProgramOutput {
  std::string Out;
  std::string Err;
};

/// Command[0] is a path, or a name to look for on PATH. If the program fails, the error holds its
/// standard error. It is killed if ShouldStop turns true before it has written anything. LaterInput
/// is called on another thread once Input is written, and may wait for its text.
Expected<ProgramOutput> runProgram(ArrayRef<std::string> Command, StringRef Input = "",
                                   const std::string &Folder = "",
                                   function_ref<bool()> ShouldStop = nullptr,
                                   function_ref<std::string()> LaterInput = nullptr);

} // namespace cgotidy
