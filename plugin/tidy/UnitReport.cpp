#include "plugin/tidy/UnitReport.h"

#include "checks/Whereabouts.h"
#include "checks/csource/CompileDatabase.h"
#include "checks/csource/Locator.h"
#include "plugin/tidy/Diagnostics.h"
#include "plugin/tidy/HostDamage.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

namespace cgotidy {
namespace {

using clang::tidy::ClangTidyContext;

/// Taken when the library is loaded. clang-tidy later moves to each unit's build folder.
const std::string StartFolder = realPath(".");

std::string pathOfThisLibrary() {
  Dl_info Library;
  if (dladdr(&StartFolder, &Library) == 0)
    return "";
  return llvm::sys::path::is_absolute(Library.dli_fname) ? Library.dli_fname
                                                         : StartFolder + "/" + Library.dli_fname;
}

/// Where clang-tidy found its compilation database, which it does not tell a check.
std::vector<std::string> databaseHints(llvm::StringRef MainFile, const ClangTidyContext &Host) {
  std::vector<std::string> Hints;
  if (const llvm::cl::Option *BuildPath = llvm::cl::getRegisteredOptions().lookup("p");
      BuildPath && BuildPath->getNumOccurrences() > 0) {
    const std::string &Given =
        static_cast<const llvm::cl::opt<std::string> *>(BuildPath)->getValue();
    Hints.push_back(llvm::sys::path::is_absolute(Given) ? Given : StartFolder + "/" + Given);
  }
  for (const llvm::StringRef Folder :
       {llvm::sys::path::parent_path(MainFile), llvm::StringRef(Host.getCurrentBuildDirectory())})
    if (const std::optional<std::string> Found =
            folderWith("compile_commands.json", realPath(Folder)))
      Hints.push_back(*Found);
  return Hints;
}

Request requestFor(llvm::StringRef MainFile, const Options &Settings, const Target *OfUnit,
                   const ClangTidyContext &Host) {
  Request Asked;
  if (Settings.GoPackages.empty())
    locateAroundFile(MainFile, Asked);
  else
    locateConfigured(Settings.GoPackages, llvm::sys::path::parent_path(MainFile), StartFolder,
                     Asked);
  Asked.TargetsAreConfigured = !Settings.Targets.empty();
  Asked.Targets = Asked.TargetsAreConfigured ? Settings.Targets : std::vector{OfUnit};
  Asked.Tags = Settings.BuildTags;
  Asked.DatabaseFolder = findCompileDatabase(databaseHints(MainFile, Host), Asked.Home);
  Asked.ScannerPath = scannerBeside(pathOfThisLibrary());
  Asked.OptionsFor = [&Settings](llvm::StringRef /*File*/) -> const Options & { return Settings; };
  return Asked;
}

/// clang-tidy writes nothing until it has seen every unit, so one analysis holds for all that ask
/// alike.
const Analysis &analysisFor(const Request &Asked, const llvm::StringMap<std::string> &Values,
                            const ClangTidyContext &Host) {
  static std::map<std::vector<std::string>, Analysis> Done;
  std::vector<std::string> Key = {Asked.Folder, Asked.DatabaseFolder,
                                  Asked.Targets.front()->name()};
  llvm::append_range(Key, Asked.Home.roots());
  for (const OptionDescription &Option : allOptions())
    Key.push_back(Values.lookup(Option.Key));
  for (const Check &Known : allChecks())
    Key.emplace_back(Host.isCheckEnabled(Known.Name) ? "on" : "off");

  const auto [Entry, IsNew] = Done.try_emplace(std::move(Key));
  if (IsNew) {
    Entry->second = analyze(Asked);
    withdrawFixesThatHostDamages(Entry->second, [&](llvm::StringRef File) {
      return Host.getOptionsForFile(File).FormatStyle.value_or("none") != "none";
    });
  }
  return Entry->second;
}

void reportFindings(const Analysis &Result, const Request &Asked, const Target *OfUnit,
                    clang::ASTContext &Unit, Diagnostics &Output) {
  const Options &Settings = Asked.OptionsFor("");
  const SharedStructs &Structs = Result.Paired->Structs;
  llvm::StringSet<> SharedIds;
  for (const SharedStruct &Struct : Structs.all())
    for (const Instance &Of : Struct.Instances)
      for (const CType *Seen : {Of.C, Of.Declared})
        SharedIds.insert(Seen->Id);
  const CUnit Own = readRecords(Unit, Asked.Home, SharedIds);
  const auto IsInUnit = [&](const Instance &Of) {
    return Own.Records.contains(Of.C->Id) || Own.Records.contains(Of.Declared->Id);
  };

  // A fix goes with the first of its findings only, or it would clash with itself.
  llvm::DenseSet<unsigned> Handed;
  for (const Finding &Found : Result.Findings)
    if (Settings.CoversPackages || llvm::any_of(Structs.find(Found.RecordId)->Instances, IsInUnit))
      Output.warn(Found, Found.Fix && Handed.insert(*Found.Fix).second ? &Result.Fixes[*Found.Fix]
                                                                       : nullptr);

  if (!OfUnit || !Settings.EnabledChecks.contains(LayoutMismatchCheck) || !Result.Errors.empty() ||
      Unit.getDiagnostics().hasErrorOccurred())
    return;
  for (const SharedStruct &Struct : Structs.all())
    if (const auto Here = Own.Records.find(Struct.id());
        Here != Own.Records.end() && Struct.IsRequested)
      if (const std::optional<Finding> Found =
              checkOtherCompile(Struct, *Here->second.Type, *OfUnit))
        Output.warn(*Found, nullptr);
}

} // namespace

void reportOnUnit(clang::ASTContext &Unit, const llvm::StringMap<std::string> &Values,
                  ClangTidyContext &Host) {
  Diagnostics Output(Unit.getSourceManager(), Host);
  llvm::Expected<Options> Settings =
      parseOptions([&](llvm::StringRef Key) { return Values.lookup(Key); },
                   [&](llvm::StringRef Name) { return Host.isCheckEnabled(Name); });
  if (!Settings)
    return Output.fail({{}, llvm::toString(Settings.takeError())});
  llvm::Expected<const Target *> Compiled = targetForTriple(Unit.getTargetInfo().getTriple().str());
  if (!Compiled && Settings->Targets.empty())
    return Output.fail({{}, llvm::toString(Compiled.takeError())});
  const Target *OfUnit = llvm::expectedToOptional(std::move(Compiled)).value_or(nullptr);

  const std::string MainFile =
      Locator(Unit.getSourceManager(), Project()).pathOf(Unit.getSourceManager().getMainFileID());
  const Request Asked = requestFor(MainFile, *Settings, OfUnit, Host);
  const Analysis &Result = analysisFor(Asked, Values, Host);
  for (const Note &Error : Result.Errors)
    Output.fail(Error);
  if (Result.PackageCount == 0 && Result.Errors.empty())
    Host.configurationDiag("cgo-tidy checked nothing: no Go package that uses cgo matches '%0' in "
                           "%1; set cgo.GoPackages to where the Go side is")
        << llvm::join(Asked.Patterns, "', '") << Asked.Folder;
  if (Result.Paired)
    reportFindings(Result, Asked, OfUnit, Unit, Output);
}

} // namespace cgotidy
