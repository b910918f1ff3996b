#include "checks/csource/PkgConfig.h"

#include "checks/csource/Flags.h"
#include "checks/system/ChildProcess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace cgotidy {

bool isSafeForPkgConfig(StringRef Argument) {
  static const llvm::Regex Safe(
      "^([^@-].*|--|--((cflags|libs|list|no|print|keep-system|dont)[a-zA-Z-]*|define-prefix|"
      "digraph|"
      "dump-personality|env-only|(errors-to-stdout|short-errors|silence-errors)|exists|"
      "ignore-conflicts|internal-cflags|modversion|msvc-syntax|path|pure|shared|simulate|static|"
      "uninstalled|validate|personality=(triplet|filename)|([a-z-]+-version|fragment-filter|"
      "maximum-traverse-depth|(define-|prefix-)?variable|with-path)=[^@-].*))$");
  return Safe.match(Argument);
}

static bool namesPath(StringRef Argument) {
  return Argument.ends_with(".pc") || Argument.starts_with("--with-path");
}

/// pkg-config does not say which files it read, so every one that it might have counts.
static Inputs inputsOfPkgConfig(std::vector<std::string> Command,
                                const std::vector<std::string> &Arguments) {
  Inputs Used;
  Used.addProgram(Command.front());
  Command.insert(Command.end(), {"--variable=pc_path", "pkg-config"});
  const std::optional<ProgramOutput> Default = llvm::expectedToOptional(runProgram(Command));
  // A file that is named by its path may require others beside it.
  Used.IsVolatile |= !Default || llvm::any_of(Arguments, namesPath);
  const std::string Folders = llvm::join_items(
      ':', Default ? Default->Out : "", llvm::sys::Process::GetEnv("PKG_CONFIG_PATH").value_or(""),
      llvm::sys::Process::GetEnv("PKG_CONFIG_LIBDIR").value_or(""));
  for (StringRef Folder : llvm::split(Folders, ':')) {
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

Expected<std::vector<std::string>> pkgConfigFlags(StringRef Program,
                                                  const std::vector<std::string> &Arguments,
                                                  const std::string &Folder,
                                                  const ReadContext &Context) {
  const std::string Key = "pkg-config" + joinAsKey(Program.str(), Arguments);
  if (const auto Known = Context.ResultCache.findShared<std::string>(Key))
    return splitWords(*Known);

  std::vector<std::string> Command = splitWords(Program);
  if (Command.empty())
    Command.emplace_back("pkg-config");
  const Inputs Used = inputsOfPkgConfig(Command, Arguments);
  Context.Files.addInputs(Used);
  Command.emplace_back("--cflags");
  llvm::copy_if(Arguments, std::back_inserter(Command),
                [](StringRef Argument) { return Argument != "--"; });
  Expected<ProgramOutput> Output = runProgram(Command, "", Folder);
  if (!Output)
    return Output.takeError();
  Context.ResultCache.keepShared(Key, std::make_shared<std::string>(Output->Out), Used);
  return splitWords(Output->Out);
}

} // namespace cgotidy
