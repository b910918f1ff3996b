#include "plugin/cli/Configuration.h"

#include "checks/Whereabouts.h"
#include "checks/csource/CompileDatabase.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

namespace cgotidy {

using clang::tidy::ClangTidyOptions;

/// clang-tidy's own reader skips a file that it cannot parse, which would
/// quietly undo cgo.Frozen.
static ClangTidyOptions readOptions(llvm::StringRef Folder, Location &Nearest,
                                    std::vector<Note> &Errors) {
  const std::optional<std::string> Holder = folderWith(".clang-tidy", Folder);
  if (!Holder)
    return {};
  const std::string Path = *Holder + "/.clang-tidy";
  const SourceFiles Files;
  const llvm::StringRef Text = Files.text(Path);
  Note Complaint{{Path, 0}, "it cannot be parsed"};
  const auto Parsed = clang::tidy::parseConfigurationWithDiags(
      {Text, Path}, [&](const llvm::SMDiagnostic &Problem) {
        Complaint = {{Path, static_cast<unsigned>(Problem.getLoc().getPointer() - Text.data())},
                     Problem.getMessage().str()};
      });
  if (!Parsed) {
    Errors.push_back(Complaint);
    return {};
  }
  const ClangTidyOptions Inherited =
      Parsed->InheritParentConfig.value_or(false)
          ? readOptions(llvm::sys::path::parent_path(*Holder), Nearest, Errors)
          : ClangTidyOptions();
  Nearest = {Path, 0};
  return Inherited.merge(*Parsed, 1);
}

const Options &Configuration::in(llvm::StringRef Folder) {
  const auto [Entry, IsNew] = ByFolder.try_emplace(folderWith(".clang-tidy", Folder).value_or(""));
  if (!IsNew)
    return Entry->second;

  Location Nearest;
  const ClangTidyOptions Written = readOptions(Folder, Nearest, Errors);
  const std::string Checks = Written.Checks.value_or("");
  const clang::tidy::GlobList Enabled(
      (llvm::StringRef(Checks).contains("cgo-") ? Checks : "cgo-*") + "," + ExtraChecks);
  const auto ValueOf = [&](llvm::StringRef Key) {
    return Written.CheckOptions.contains(Key)
               ? std::optional(Written.CheckOptions.lookup(Key).Value)
               : std::nullopt;
  };
  if (llvm::Error Bad = parseOptions(ValueOf, [&](llvm::StringRef Name) {
                          return Enabled.contains(Name);
                        }).moveInto(Entry->second))
    Errors.push_back({Nearest, llvm::toString(std::move(Bad))});
  return Entry->second;
}

static llvm::Error chooseTargets(const CommandLine &Line, const Options &Settings, Request &Asked) {
  for (const std::string &Name : Line.Targets) {
    llvm::Expected<const Target *> Named = targetNamed(Name);
    if (!Named)
      return Named.takeError();
    if (!llvm::is_contained(Asked.Targets, *Named))
      Asked.Targets.push_back(*Named);
  }
  if (Asked.Targets.empty())
    Asked.Targets = Settings.Targets;
  Asked.TargetsAreConfigured = !Asked.Targets.empty();
  return Asked.TargetsAreConfigured ? llvm::Error::success()
                                    : hostTarget().moveInto(Asked.Targets.emplace_back());
}

llvm::Expected<Request> requestFor(const CommandLine &Line, llvm::StringRef Program,
                                   Configuration &Settings) {
  const std::string Here = realPath(".");
  Request Asked;
  if (!Line.Packages.empty() || Settings.in(Here).GoPackages.empty())
    locatePatterns(Line.Packages.empty() ? std::vector<std::string>{"./..."} : Line.Packages, Here,
                   Asked);
  else
    locateConfigured(Settings.in(Here).GoPackages, Here, Here, Asked);

  const Options &Shared =
      Settings.in(Asked.Home.contains(Here) ? Here : Asked.Home.roots().front());
  if (Shared.EnabledChecks.empty() && Settings.errors().empty())
    return llvm::createStringError("no checks are enabled");
  if (llvm::Error Unknown = chooseTargets(Line, Shared, Asked))
    return Unknown;
  Asked.Tags = Line.Tags ? splitList(*Line.Tags, ", ") : Shared.BuildTags;
  Asked.DatabaseFolder = Line.BuildFolder.empty()
                             ? findCompileDatabase(Here, Asked.Home)
                             : findCompileDatabase(realPath(Line.BuildFolder), Project());
  if (!Line.BuildFolder.empty() && Asked.DatabaseFolder.empty())
    return llvm::createStringError("there is no compile_commands.json in '" + Line.BuildFolder +
                                   "'");
  Asked.ScannerPath = scannerBeside(Program);
  Asked.OptionsFor = [&Settings](llvm::StringRef File) -> const Options & {
    return Settings.in(llvm::sys::path::parent_path(File));
  };
  Asked.AdoptsUnsafe = Line.AllowsUnsafe;
  return Asked;
}

} // namespace cgotidy
