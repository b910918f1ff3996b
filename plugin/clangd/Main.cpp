// The cgo-tidy-clangd program, which takes clangd's place in an editor's settings.

#include "plugin/clangd/Relay.h"
#include "plugin/clangd/Worker.h"
#include "plugin/protocol/Framing.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace cgotidy {
namespace {

namespace fs = llvm::sys::fs;
using llvm::sys::Process;

/// Set for clangd, in case that turns out to be a copy of this program or a script that runs it.
constexpr const char *InsideRelay = "CGO_TIDY_INSIDE_RELAY";

int fail(const Twine &Why) {
  llvm::errs() << ("cgo-tidy-clangd: error: " + Why + "\n").str();
  return EXIT_FAILURE;
}

Expected<std::string> findClangd(StringRef Self) {
  if (Process::GetEnv(InsideRelay))
    return llvm::createStringError("the clangd that it started is cgo-tidy-clangd again; set "
                                   "CGO_TIDY_CLANGD to the real one");
  const std::string Chosen = Process::GetEnv("CGO_TIDY_CLANGD").value_or("");
  const StringRef Name = Chosen.empty() ? "clangd" : Chosen.c_str();
  const std::string Folders = Process::GetEnv("PATH").value_or("");
  for (const StringRef Folder : llvm::split(Folders, ':')) {
    const std::string Path = (Name.contains('/') ? Name : Folder + "/" + Name).str();
    if (fs::can_execute(Path) && !fs::equivalent(Path, Self))
      return Path;
  }
  return llvm::createStringError("cannot find '" + Name +
                                 "', other than this program; install clangd, or set "
                                 "CGO_TIDY_CLANGD to its path");
}

/// Accepts `--name=value`, `--name value`, and one dash for two.
std::optional<std::string> flagValue(ArrayRef<std::string> Command, StringRef Name) {
  for (const std::string &Argument : Command.drop_front()) {
    const auto [Flag, Value] = StringRef(Argument).split('=');
    if (Flag.starts_with("-") && Flag.ltrim('-') == Name)
      return Value.empty() && &Argument != &Command.back() ? (&Argument)[1] : Value.str();
  }
  return std::nullopt;
}

/// Returns why the stream broke, or nothing if it merely ended.
std::string pump(int Descriptor, function_ref<void(StringRef)> Handle) {
  for (MessageReader Reader(Descriptor);;) {
    Expected<std::optional<std::string>> Body = Reader.next();
    if (!Body || !*Body)
      return llvm::toString(Body.takeError());
    Handle(**Body);
  }
}

[[noreturn]] void serve(const ChildProcess &Clangd, Relay &Messages) {
  std::atomic<bool> IsBroken = false;
  const auto Pump = [&](int Descriptor, const std::string &Side, auto Handle) {
    const std::string Why = pump(Descriptor, [&](StringRef Body) { (Messages.*Handle)(Body); });
    if (!Why.empty()) {
      IsBroken = true;
      fail("from " + Side + ": " + Why);
      Messages.showError("from " + Side + ": " + Why);
    }
    // clangd exits by itself at the end of its input, unless it hangs.
    Clangd.closeInput();
    std::thread([&Clangd] {
      std::this_thread::sleep_for(std::chrono::seconds(3));
      Clangd.kill();
    }).detach();
  };
  std::thread([&] { Pump(STDIN_FILENO, "the editor", &Relay::fromEditor); }).detach();
  Pump(Clangd.output(), "clangd", &Relay::fromClangd);
  const int Status = Clangd.wait();
  Messages.stopAnalysis();
  // The other thread may still be waiting for the editor.
  std::_Exit(IsBroken ? EXIT_FAILURE : Status);
}

int run(std::vector<std::string> Command, const std::string &Self) {
  if (Command.size() == 2 && Command[1] == WorkerFlag)
    return runWorker(Self);
  if (llvm::Error Missing = findClangd(Self).moveInto(Command[0]))
    return fail(llvm::toString(std::move(Missing)));
  ::setenv(InsideRelay, "1", 1);

  // With any of these, clangd does not speak the protocol.
  if (llvm::any_of(std::array{"version", "help", "help-hidden", "help-list", "h", "check"},
                   [&](const char *Name) { return flagValue(Command, Name).has_value(); })) {
    std::vector<char *> Arguments;
    for (std::string &Argument : Command)
      Arguments.push_back(Argument.data());
    Arguments.push_back(nullptr);
    ::execv(Arguments[0], Arguments.data());
    return fail("cannot run '" + Command[0] + "': " + llvm::sys::StrError());
  }

  Expected<std::unique_ptr<ChildProcess>> Clangd = ChildProcess::start(Command, {});
  if (!Clangd)
    return fail(llvm::toString(Clangd.takeError()));
  std::signal(SIGPIPE, SIG_IGN);
  const std::optional<std::string> Database = flagValue(Command, "compile-commands-dir");
  Relay Messages(STDOUT_FILENO, (*Clangd)->input(), Self, Database ? realPath(*Database) : "");
  serve(**Clangd, Messages);
}

} // namespace
} // namespace cgotidy

int main(int Count, char **Arguments) {
  static int InThisProgram = 0;
  return cgotidy::run({Arguments, Arguments + Count},
                      llvm::sys::fs::getMainExecutable(Arguments[0], &InThisProgram));
}
