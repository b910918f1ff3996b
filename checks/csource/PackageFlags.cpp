#include "checks/csource/PackageFlags.h"

#include "checks/csource/Flags.h"
#include "checks/system/ChildProcess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace cgotidy {

/// As in the go command, an argument must not name a file of further arguments, nor be an option
/// that writes a file.
static bool isSafeForPkgConfig(StringRef Argument) {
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

/// The folders in which pkg-config looks by itself; null if it does not say.
static std::shared_ptr<std::string> defaultPathOf(std::vector<std::string> Command,
                                                  const Inputs &Program, const Cache &Results) {
  Command.insert(Command.end(), {"--variable=pc_path", "pkg-config"});
  const std::string Key = "pkg-config path" + joinAsKey(Command);
  auto Folders = Results.findShared<std::string>(Key);
  if (Folders)
    return Folders;
  if (const auto Output = llvm::expectedToOptional(runProgram(Command)))
    Results.keepShared(Key, Folders = std::make_shared<std::string>(Output->Out), Program);
  return Folders;
}

/// pkg-config does not say which files it read, so every one that it might have counts.
static Inputs inputsOfPkgConfig(const std::vector<std::string> &Command,
                                const std::vector<std::string> &Arguments, const Cache &Results) {
  Inputs Used;
  Used.addProgram(Command.front());
  const auto Default = defaultPathOf(Command, Used, Results);
  // A file that is named by its path may require others beside it.
  Used.IsVolatile |= !Default || llvm::any_of(Arguments, namesPath);
  const std::string Folders = llvm::join_items(
      ':', Default ? *Default : "", llvm::sys::Process::GetEnv("PKG_CONFIG_PATH").value_or(""),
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

/// Program is the value of PKG_CONFIG. Relative paths start from Folder.
static Expected<std::vector<std::string>> pkgConfigFlags(StringRef Program,
                                                         const std::vector<std::string> &Arguments,
                                                         const std::string &Folder,
                                                         const ReadContext &Context) {
  const std::string Key = "pkg-config" + joinAsKey(Program.str(), Arguments);
  if (const auto Known = Context.ResultCache.findShared<std::string>(Key))
    return splitWords(*Known);

  std::vector<std::string> Command = splitWords(Program);
  if (Command.empty())
    Command.emplace_back("pkg-config");
  const Inputs Used = inputsOfPkgConfig(Command, Arguments, Context.ResultCache);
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

static std::vector<std::string> fromPkgConfig(const GoPackage &Package, const GoEnvironment &Go,
                                              const ReadContext &Context, PackageFlags &Into) {
  std::vector<std::string> Arguments;
  for (const std::string &Argument : Package.PkgConfig) {
    if (isSafeForPkgConfig(Argument))
      Arguments.push_back(Argument);
    else
      warnOfSkipped(Argument, Package, Context.Files, Into);
  }
  if (Arguments.empty())
    return {};
  Expected<std::vector<std::string>> Found =
      pkgConfigFlags(Go.Variables.at("PKG_CONFIG"), Arguments, Package.Folder, Context);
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

PackageFlags packageFlags(const GoPackage &Package, const GoEnvironment &Go,
                          const CCompiler &Compiler, const ReadContext &Context) {
  PackageFlags Result;
  const std::vector<std::string> Configured = fromPkgConfig(Package, Go, Context, Result);
  for (const auto *Written : {&Package.CppFlags, &Configured, &Package.CFlags, &Package.CxxFlags})
    for (const std::string &Flag : flagsNotAllowed(*Written))
      warnOfSkipped(Flag, Package, Context.Files, Result);

  const auto Assemble = [&](const std::string &Variable, const std::vector<std::string> &Own,
                            bool IsCxx) {
    std::vector<std::string> All = IsCxx ? std::vector<std::string>() : Compiler.Arguments;
    for (const std::vector<std::string> &Part : {{"-I", Package.Folder, "-pthread"},
                                                 splitWords(Go.Variables.at("CGO_CPPFLAGS")),
                                                 Package.CppFlags,
                                                 Configured,
                                                 splitWords(Go.Variables.at(Variable)),
                                                 Own})
      llvm::append_range(All, Part);
    return Compiler.flagsFor(All, IsCxx, Package.Folder, Context.Files);
  };
  Result.C = Assemble("CGO_CFLAGS", Package.CFlags, /*IsCxx=*/false);
  Result.Cxx = Assemble("CGO_CXXFLAGS", Package.CxxFlags, /*IsCxx=*/true);
  return Result;
}

} // namespace cgotidy
