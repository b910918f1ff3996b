#include "plugin/tidy/UnitReport.h"

#include "checks/Checks.h"
#include "checks/csource/TypeReader.h"
#include "checks/driver/Analysis.h"
#include "checks/report/Suppression.h"
#include "plugin/tidy/Diagnostics.h"
#include "plugin/tidy/HostDamage.h"
#include "plugin/tidy/HostOptions.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/Support/CommandLine.h"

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
std::vector<std::string> databaseHints(StringRef MainFile, const ClangTidyContext &Host) {
  std::vector<std::string> Hints;
  if (const llvm::cl::Option *BuildPath = llvm::cl::getRegisteredOptions().lookup("p");
      BuildPath && BuildPath->getNumOccurrences() > 0) {
    const std::string &Written =
        static_cast<const llvm::cl::opt<std::string> *>(BuildPath)->getValue();
    Hints.push_back(llvm::sys::path::is_absolute(Written) ? Written : StartFolder + "/" + Written);
  }
  for (const StringRef Folder :
       {llvm::sys::path::parent_path(MainFile), StringRef(Host.getCurrentBuildDirectory())})
    if (const std::optional<std::string> Found =
            folderWith("compile_commands.json", realPath(Folder)))
      Hints.push_back(*Found);
  return Hints;
}

void prepareForHost(Analysis &Result) {
  withdrawFixesThatCleanUpDamages(Result, *Result.Files);
  llvm::erase_if(Result.Layouts, [](const StructLayout &Layout) { return !Layout.IsRequested; });
}

/// clang-tidy writes nothing until it has seen every unit, so one report holds
/// for all that ask alike.
const Report &reportFor(const AnalysisRequest &Request, const HostOptions &Folders,
                        const ClangTidyContext &Host) {
  static StringMap<Report> Done;
  const auto [Entry, IsNew] = Done.try_emplace(keyOf(Request));
  if (IsNew) {
    Entry->second = reportOn(Request, "clang-tidy", prepareForHost);
    addErrors(Folders.errors(), Entry->second);
    withdrawFixesThatFormattingDamages(Entry->second, [&](StringRef File) {
      return Host.getOptionsForFile(File).FormatStyle.value_or("none") != "none";
    });
  }
  return Entry->second;
}

/// clang-tidy takes each of our places for a main file's, and so filters none. With
/// no filter set that is as it should be, since shared structs live in headers.
bool passesHeaderFilter(StringRef File, const clang::tidy::ClangTidyOptions &Set) {
  const std::string Only = Set.HeaderFilterRegex.value_or("");
  const std::string Except = Set.ExcludeHeaderFilterRegex.value_or("");
  return isGoFile(File) || ((Only.empty() || llvm::Regex(Only).match(File)) &&
                            (Except.empty() || !llvm::Regex(Except).match(File)));
}

void readRecordsIn(const clang::DeclContext &Scope, const StringSet<> &WantedIds,
                   TypeReader &Types) {
  for (const clang::Decl *Declaration : Scope.decls()) {
    const auto *Record = llvm::dyn_cast<clang::RecordDecl>(Declaration);
    if (Record && Record->isCompleteDefinition() && WantedIds.contains(Types.idOf(*Record)))
      Types.read(*Record);
    if (Record || llvm::isa<clang::LinkageSpecDecl, clang::NamespaceDecl>(Declaration))
      readRecordsIn(*llvm::cast<clang::DeclContext>(Declaration), WantedIds, Types);
  }
}

void reportOtherCompiles(const Report &Result, const CUnit &Own, const GoTarget &Target,
                         function_ref<bool(const Finding &)> IsShown, Diagnostics &Output) {
  const SourceFiles Files;
  Suppressions Comments(Files);
  for (ArrayRef<StructLayout> Rest = Result.Layouts; !Rest.empty();) {
    const auto Layouts = Rest.take_while(
        [&](const StructLayout &Next) { return Next.RecordId == Rest.front().RecordId; });
    Rest = Rest.drop_front(Layouts.size());
    const auto Here = Own.Records.find(Layouts.front().RecordId);
    if (Here == Own.Records.end())
      continue;
    const std::optional<Finding> Found = checkOtherCompile(Layouts, *Here->second.Type, Target);
    const auto Mirrors =
        llvm::map_range(Layouts.front().Mirrors, std::mem_fn(&LayoutColumn::Where));
    if (Found && IsShown(*Found) && !Comments.covers(*Found, llvm::to_vector(Mirrors)))
      Output.warn(*Found, {});
  }
}

void reportFindings(const Report &Result, const AnalysisRequest &Request, const RunSetup &Setup,
                    clang::ASTContext &Unit, function_ref<bool(const Finding &)> IsShown,
                    Diagnostics &Output) {
  StringSet<> SharedIds;
  for (const StructLayout &Layout : Result.Layouts)
    for (const std::string &Id : {Layout.RecordId, Layout.DeclaredId})
      SharedIds.insert(Id);
  CUnit Own;
  Locator Places(Unit.getSourceManager(), Request.Project);
  TypeReader Types(Unit, Places, Own);
  readRecordsIn(*Unit.getTranslationUnitDecl(), SharedIds, Types);
  Types.finish();
  StringSet<> InUnit;
  for (const StructLayout &Layout : Result.Layouts)
    if (Own.Records.contains(Layout.RecordId) || Own.Records.contains(Layout.DeclaredId))
      InUnit.insert(Layout.RecordId);
  // A finding that is about no struct belongs to the C files of its package.
  const auto IsOfUnit = [&](const Finding &Found) {
    using llvm::sys::path::parent_path;
    return Found.RecordId.empty() ? parent_path(Found.Where.File) == parent_path(Setup.File)
                                  : InUnit.contains(Found.RecordId);
  };

  // A fix goes with the first of its findings only, or it would clash with itself.
  llvm::DenseSet<unsigned> Handed;
  for (const Finding &Found : Result.Findings)
    if ((Request.Settings.CoversPackages || IsOfUnit(Found)) && IsShown(Found))
      Output.warn(Found, Found.Fix && Handed.insert(*Found.Fix).second
                             ? ArrayRef(Result.Fixes[*Found.Fix].Replacements)
                             : ArrayRef<Replacement>());
  if (Setup.DefaultTarget &&
      llvm::is_contained(Request.Settings.EnabledChecks, &LayoutMismatchCheck) &&
      Result.Errors.empty() && !Unit.getDiagnostics().hasErrorOccurred())
    reportOtherCompiles(Result, Own, *Setup.DefaultTarget, IsShown, Output);
}

} // namespace

void reportOnUnit(clang::ASTContext &Unit, ClangTidyContext &Host) {
  Diagnostics Output(Unit.getSourceManager(), Host);
  const std::string MainFile = Locator(Unit.getSourceManager(), ProjectRoots())
                                   .pathOf(Unit.getSourceManager().getMainFileID());
  HostOptions Folders(Host);
  Expected<Options> Settings = Folders.ofUnit(MainFile);
  if (!Settings)
    return Output.fail({{}, llvm::toString(Settings.takeError())});
  Expected<const GoTarget *> Compiled = targetForTriple(Unit.getTargetInfo().getTriple().str());
  if (!Compiled && Settings->Targets.empty())
    return Output.fail({{}, llvm::toString(Compiled.takeError())});

  const auto OptionsIn = [&](StringRef Folder) -> const Options & { return Folders.in(Folder); };
  RunSetup Setup{StartFolder, OptionsIn, pathOfThisLibrary(), {}, MainFile, &*Settings};
  Setup.DefaultTarget = llvm::expectedToOptional(std::move(Compiled)).value_or(nullptr);
  Setup.DatabaseHints = databaseHints(MainFile, Host);
  AnalysisRequest Request;
  if (llvm::Error Failure = makeRequest(Setup).moveInto(Request))
    return Output.fail({{}, llvm::toString(std::move(Failure))});
  Request.WantsLayouts = true;

  const Report &Result = reportFor(Request, Folders, Host);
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
        << llvm::join(Request.Patterns, "', '") << Request.Folder;
  const auto IsShown = [&](const Finding &Found) {
    return Found.Where.File == MainFile || passesHeaderFilter(Found.Where.File, Host.getOptions());
  };
  reportFindings(Result, Request, Setup, Unit, IsShown, Output);
}

} // namespace cgotidy
