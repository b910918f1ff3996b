#include "checks/csource/PackageFlags.h"

#include "checks/csource/Flags.h"
#include "checks/system/ChildProcess.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

namespace cgotidy {

/// The first place on a #cgo line that holds one of the texts, which are tried in order.
static Location placeInCgoLines(const GoPackage &Package, const std::vector<std::string> &Texts,
                                const SourceFiles &Files) {
  for (const std::string &Wanted : Texts) {
    for (const CgoFile &File : Package.CgoFiles) {
      const StringRef Text = File.IsActive ? Files.text(File.Path) : "";
      for (size_t At = Text.find("#cgo"); At != StringRef::npos; At = Text.find("#cgo", At + 1))
        if (const size_t Found = Text.take_front(endOfLine(Text, At)).find(Wanted, At);
            Found != StringRef::npos)
          return {File.Path, static_cast<unsigned>(Found)};
    }
  }
  return {};
}

static void warnOfSkipped(const std::string &Flag, const GoPackage &Package,
                          const SourceFiles &Files, PackageFlags &Into) {
  const Note Warning{placeInCgoLines(Package, {Flag, "#cgo"}, Files),
                     "'" + Flag + "' is not an allowed flag, and is skipped"};
  if (!llvm::is_contained(Into.Warnings, Warning))
    Into.Warnings.push_back(Warning);
}

static std::vector<std::string> fromPkgConfig(const GoPackage &Package, const ReadContext &Context,
                                              PackageFlags &Into) {
  std::vector<std::string> Arguments;
  for (const std::string &Argument : Package.PkgConfig) {
    if (isSafeForPkgConfig(Argument))
      Arguments.push_back(Argument);
    else
      warnOfSkipped(Argument, Package, Context.Files, Into);
  }
  if (Arguments.empty())
    return {};
  Expected<std::vector<std::string>> Found = pkgConfigFlags(Arguments, Context);
  if (Found)
    return *Found;

  const std::string Complaint = llvm::toString(Found.takeError());
  llvm::erase_if(Arguments, [&](const std::string &Name) {
    return !StringRef(Complaint).contains(" " + Name + " ");
  });
  Arguments.emplace_back("pkg-config:");
  Into.Errors.push_back({placeInCgoLines(Package, Arguments, Context.Files),
                         "pkg-config: " + StringRef(Complaint).split('\n').first.str()});
  return {};
}

PackageFlags packageFlags(const GoPackage &Package, const GoTarget &Target,
                          const ReadContext &Context) {
  PackageFlags Result;
  const std::vector<std::string> Configured = fromPkgConfig(Package, Context, Result);
  for (const auto *Written : {&Package.CppFlags, &Configured, &Package.CFlags, &Package.CxxFlags})
    for (const std::string &Flag : flagsNotAllowed(*Written))
      warnOfSkipped(Flag, Package, Context.Files, Result);

  const auto Assemble = [&](StringRef Variable, const std::vector<std::string> &Own) {
    std::vector<std::string> All = {"-I", Package.Folder, "-pthread"};
    for (const std::vector<std::string> &Part : {wordsInVariable("CGO_CPPFLAGS"), Package.CppFlags,
                                                 Configured, wordsInVariable(Variable), Own})
      llvm::append_range(All, Part);
    std::vector<std::string> Flags = layoutFlags(All, Package.Folder, Target, Context.Files);
    llvm::append_range(Flags, targetFlags(Target));
    return Flags;
  };
  Result.C = Assemble("CGO_CFLAGS", Package.CFlags);
  Result.Cxx = Assemble("CGO_CXXFLAGS", Package.CxxFlags);
  return Result;
}

std::vector<std::string> splitWords(StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Split);
  return {Split.begin(), Split.end()};
}

std::vector<std::string> wordsInVariable(StringRef Variable) {
  return splitWords(llvm::sys::Process::GetEnv(Variable).value_or(""));
}

bool isSafeForPkgConfig(StringRef Argument) {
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
  Used.IsVolatile |= !Default || llvm::any_of(Arguments, [](StringRef Argument) {
    return Argument.ends_with(".pc");
  });
  const std::string Folders = llvm::join_items(
      ':', Default.value_or(""), llvm::sys::Process::GetEnv("PKG_CONFIG_PATH").value_or(""),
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

Expected<std::vector<std::string>> pkgConfigFlags(const std::vector<std::string> &Arguments,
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
  Expected<std::string> Output = runProgram(Command);
  if (!Output)
    return Output.takeError();
  return splitWords(Context.ResultCache.keep(Key, *Output, Used));
}

} // namespace cgotidy
