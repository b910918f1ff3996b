#include "plugin/tidy/UnitReport.h"

#include "checks/ReportCache.h"
#include "checks/Whereabouts.h"
#include "checks/csource/CompileDatabase.h"
#include "checks/csource/Locator.h"
#include "plugin/tidy/Diagnostics.h"
#include "plugin/tidy/HostDamage.h"
#include "plugin/tidy/HostOptions.h"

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

void prepareForHost(Analysis &Result) {
  withdrawFixesThatCleanUpDamages(Result, *Result.Files);
  if (Result.Paired)
    for (const SharedStruct &Struct : Result.Paired->Structs.all())
      if (Struct.IsRequested)
        Result.Outlines.push_back(outlineOf(Struct));
}

/// clang-tidy writes nothing until it has seen every unit, so one report holds
/// for all that ask alike.
const Report &reportFor(Request Asked, const ClangTidyContext &Host) {
  static llvm::StringMap<Report> Done;
  const auto [Entry, IsNew] = Done.try_emplace(keyOf(Asked));
  if (IsNew) {
    HostOptions Folders(Host);
    Asked.OptionsFor = [&](llvm::StringRef File) -> const Options & {
      return Folders.ofFile(File);
    };
    Entry->second = reportOn(Asked, "clang-tidy", prepareForHost);
    addErrors(Folders.errors(), Entry->second);
    withdrawFixesThatFormattingDamages(Entry->second, [&](llvm::StringRef File) {
      return Host.getOptionsForFile(File).FormatStyle.value_or("none") != "none";
    });
  }
  return Entry->second;
}

/// clang-tidy takes each of our places for a main file's, and so filters none. With
/// no filter set that is as it should be, since shared structs live in headers.
bool passesHeaderFilter(llvm::StringRef File, const clang::tidy::ClangTidyOptions &Set) {
  const std::string Only = Set.HeaderFilterRegex.value_or("");
  const std::string Except = Set.ExcludeHeaderFilterRegex.value_or("");
  return isGoFile(File) || ((Only.empty() || llvm::Regex(Only).match(File)) &&
                            (Except.empty() || !llvm::Regex(Except).match(File)));
}

void reportFindings(const Report &Result, const Request &Asked, const Target *OfUnit,
                    clang::ASTContext &Unit, llvm::function_ref<bool(const Finding &)> IsShown,
                    Diagnostics &Output) {
  const Options &Settings = Asked.Settings;
  llvm::StringSet<> SharedIds;
  for (const StructOutline &Struct : Result.Outlines)
    SharedIds.insert(Struct.Ids.begin(), Struct.Ids.end());
  const CUnit Own = readRecords(Unit, Asked.Home, SharedIds);
  llvm::StringSet<> InUnit;
  for (const StructOutline &Struct : Result.Outlines)
    if (llvm::any_of(Struct.Ids, [&](const std::string &Id) { return Own.Records.contains(Id); }))
      InUnit.insert(Struct.Blank.RecordId);

  // A fix goes with the first of its findings only, or it would clash with itself.
  llvm::DenseSet<unsigned> Handed;
  for (const Finding &Found : Result.Findings)
    if ((Settings.CoversPackages || InUnit.contains(Found.RecordId)) && IsShown(Found))
      Output.warn(Found, Found.Fix && Handed.insert(*Found.Fix).second ? &Result.Fixes[*Found.Fix]
                                                                       : nullptr);

  if (!OfUnit || !Settings.EnabledChecks.contains(LayoutMismatchCheck) || !Result.Errors.empty() ||
      Unit.getDiagnostics().hasErrorOccurred())
    return;
  for (const StructOutline &Struct : Result.Outlines)
    if (const auto Here = Own.Records.find(Struct.Blank.RecordId); Here != Own.Records.end())
      if (const std::optional<Finding> Found =
              checkOtherCompile(Struct, *Here->second.Type, *OfUnit);
          Found && IsShown(*Found))
        Output.warn(*Found, nullptr);
}

} // namespace

void reportOnUnit(clang::ASTContext &Unit, ClangTidyContext &Host) {
  Diagnostics Output(Unit.getSourceManager(), Host);
  const std::string MainFile =
      Locator(Unit.getSourceManager(), Project()).pathOf(Unit.getSourceManager().getMainFileID());
  llvm::Expected<Options> Settings = HostOptions(Host).ofUnit(MainFile);
  if (!Settings)
    return Output.fail({{}, llvm::toString(Settings.takeError())});
  llvm::Expected<const Target *> Compiled = targetForTriple(Unit.getTargetInfo().getTriple().str());
  if (!Compiled && Settings->Targets.empty())
    return Output.fail({{}, llvm::toString(Compiled.takeError())});
  const Target *OfUnit = llvm::expectedToOptional(std::move(Compiled)).value_or(nullptr);

  Request Asked = requestForFile(MainFile, *Settings, OfUnit, StartFolder);
  Asked.DatabaseFolder = findCompileDatabase(databaseHints(MainFile, Host), Asked.Home);
  Asked.ScannerPath = scannerBeside(pathOfThisLibrary());

  const Report &Result = reportFor(Asked, Host);
  const SourceFiles Files;
  for (const Note &Warning : Result.Warnings)
    Host.configurationDiag("%0%1")
        << (Warning.Where.File.empty()
                ? ""
                : Warning.Where.File + ":" +
                      std::to_string(Files.lineAndColumn(Warning.Where).Line) + ": ")
        << Warning.Message;
  for (const Note &Error : Result.Errors)
    Output.fail(Error);
  if (Result.PackageCount == 0 && Result.Errors.empty())
    Host.configurationDiag("cgo-tidy checked nothing: no Go package that uses cgo matches '%0' in "
                           "%1; set cgo.GoPackages to where the Go side is")
        << llvm::join(Asked.Patterns, "', '") << Asked.Folder;
  const auto IsShown = [&](const Finding &Found) {
    return Found.Where.File == MainFile || passesHeaderFilter(Found.Where.File, Host.getOptions());
  };
  reportFindings(Result, Asked, OfUnit, Unit, IsShown, Output);
}

} // namespace cgotidy
