#include "checks/csource/PkgConfig.h"

#include "checks/system/ChildProcess.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

namespace cgotidy {

std::vector<std::string> splitWords(llvm::StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Split);
  return {Split.begin(), Split.end()};
}

std::vector<std::string> wordsInVariable(llvm::StringRef Variable) {
  return splitWords(llvm::sys::Process::GetEnv(Variable).value_or(""));
}

bool isSafeForPkgConfig(llvm::StringRef Argument) {
  static const llvm::Regex Safe("^(--static|--define-prefix|--dont-define-prefix|--define-variable="
                                "[A-Za-z_][A-Za-z0-9_]*=[^@-].*|[^@-].*)$");
  return Safe.match(Argument);
}

/// pkg-config does not say which files it read, so every one that it might have counts.
static Inputs inputsOfPkgConfig(std::vector<std::string> Command,
                                const std::vector<std::string> &Arguments) {
  Inputs Used;
  Used.addProgram(Command.front());
  Command.insert(Command.end(), {"--variable=pc_path", "pkg-config"});
  const std::optional<std::string> Default = llvm::expectedToOptional(runProgram(Command));
  // A file that is named by its path may require others beside it.
  Used.IsVolatile |= !Default || llvm::any_of(Arguments, [](llvm::StringRef Argument) {
    return Argument.ends_with(".pc");
  });
  const std::string Folders = llvm::join_items(
      ':', Default.value_or(""), llvm::sys::Process::GetEnv("PKG_CONFIG_PATH").value_or(""),
      llvm::sys::Process::GetEnv("PKG_CONFIG_LIBDIR").value_or(""));
  for (llvm::StringRef Folder : llvm::split(Folders, ':')) {
    Folder = Folder.trim();
    Used.IsVolatile |= !Folder.empty() && !Folder.starts_with("/");
    std::error_code Error;
    llvm::sys::fs::directory_iterator Entry(Folder, Error);
    Used.add(Error ? InputKind::Missing : InputKind::Listing, Folder);
    for (; !Error && Entry != llvm::sys::fs::directory_iterator(); Entry.increment(Error))
      Used.addAsFound(Entry->path());
  }
  return Used;
}

llvm::Expected<std::vector<std::string>> pkgConfigFlags(const std::vector<std::string> &Arguments,
                                                        const ReadContext &Context) {
  const std::string Key = "pkg-config" + joinAsKey(Arguments);
  if (const std::optional<std::string> Known = Context.ResultCache.find<std::string>(Key))
    return splitWords(*Known);

  std::vector<std::string> Command = wordsInVariable("PKG_CONFIG");
  if (Command.empty())
    Command.emplace_back("pkg-config");
  const Inputs Used = inputsOfPkgConfig(Command, Arguments);
  Context.Files.addInputs(Used);
  Command.emplace_back("--cflags");
  llvm::append_range(Command, Arguments);
  llvm::Expected<std::string> Output = runProgram(Command);
  if (!Output)
    return Output.takeError();
  return splitWords(Context.ResultCache.keep(Key, *Output, Used));
}

} // namespace cgotidy
