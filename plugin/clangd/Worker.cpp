#include "plugin/clangd/Worker.h"

#include "checks/ReportCache.h"
#include "checks/Verification.h"
#include "checks/Whereabouts.h"
#include "checks/csource/CompileDatabase.h"
#include "plugin/clangd/Framing.h"
#include "plugin/clangd/Hovers.h"
#include "plugin/clangd/Rendering.h"
#include "plugin/clangd/TakenFixes.h"
#include "plugin/config/Configuration.h"

#include "llvm/Support/Path.h"

#include <csignal>
#include <thread>
#include <unistd.h>

namespace cgotidy {
namespace {

namespace path = llvm::sys::path;

/// The open documents that have one Go side, and the analysis of that.
struct Group {
  Request Asked;
  std::vector<std::string> Documents;
  std::optional<Analysis> Result;
};

/// An error anywhere in a unit or a package can change what its structs seem to be.
llvm::StringSet<> structsInDoubt(const Analysis &Result) {
  llvm::StringSet<> Ids;
  llvm::StringSet<> BrokenFolders;
  for (const Note &Error : Result.Errors)
    if (isGoFile(Error.Where.File))
      BrokenFolders.insert(path::parent_path(Error.Where.File));
  for (const auto &In : Result.Paired->Snapshots)
    for (const CompiledUnit &Unit : In->C.Units)
      if (Unit.Role == UnitRole::Required && ((Unit.isPreamble() && !Unit.Facts->Errors.empty()) ||
                                              BrokenFolders.contains(Unit.Package->Folder)))
        for (const llvm::StringRef Id : Unit.Facts->Records.keys())
          Ids.insert(Id);
  return Ids;
}

auto identityOf(const Finding &Found) {
  return std::tuple(Found.Check, Found.RecordId, Found.Mirror, Found.GoType);
}

class Worker {
public:
  Worker(Job Given, llvm::StringRef Program) : Given(std::move(Given)), Program(Program) {}

  void run() {
    for (const auto &[Path, Open] : Given.Open)
      addToGroup(Path);
    for (auto &[Key, Next] : Groups)
      Next.Result = analyze(Next.Asked);
    Assessment Answer = findings();
    writeMessage(STDOUT_FILENO, Archive::encode(Answer));

    Answer.IsFinal = true;
    for (auto &[Key, Next] : Groups)
      if (Next.Result->Paired)
        addFixesAndHovers(Next, Answer);
    writeMessage(STDOUT_FILENO, Archive::encode(Answer));
  }

private:
  void addToGroup(const std::string &Path) {
    const llvm::StringRef Folder = path::parent_path(Path);
    // Going to a definition opens system headers, around which there is nothing to find.
    if (!isWithin(Path, Given.Workspace) && !folderWith("go.mod", Folder) &&
        !folderWith(".git", Folder))
      return;
    const Options &Own = Settings.in(Folder);
    const Target *Host = llvm::expectedToOptional(hostTarget()).value_or(nullptr);
    if (Own.EnabledChecks.empty() || (!Host && Own.Targets.empty()))
      return;
    Request Asked = requestForFile(Path, Own, Host, Given.Workspace);
    std::vector<std::string> Hints;
    if (!Given.DatabaseFolder.empty())
      Hints.push_back(Given.DatabaseFolder);
    if (const std::optional<std::string> Above = folderWith("compile_commands.json", Folder))
      Hints.push_back(*Above);
    Asked.DatabaseFolder = findCompileDatabase(Hints, Asked.Home);
    Asked.ScannerPath = scannerBeside(Program);
    Asked.OptionsFor = [this](llvm::StringRef File) -> const Options & {
      return Settings.in(path::parent_path(File));
    };
    Asked.Overlay = Files.overlay();
    Asked.IsWide = Given.ExpectsFindings;
    Groups.try_emplace(keyOf(Asked), Group{Asked, {}, std::nullopt})
        .first->second.Documents.push_back(Path);
  }

  void addProblem(const Note &Problem, bool IsComplaint, Assessment &Into) const {
    const std::string Place =
        Problem.Where.File + ":" + std::to_string(Files.lineAndColumn(Problem.Where).Line) + ": ";
    (IsComplaint ? Into.Complaints : Into.Remarks)
        .push_back((Problem.Where.File.empty() ? "" : Place) + Problem.Message);
  }

  Assessment findings() {
    Assessment Answer;
    Inputs Watched = Settings.inputs();
    for (const Note &Error : Settings.errors())
      addProblem(Error, /*IsComplaint=*/true, Answer);
    for (auto &[Key, Next] : Groups) {
      Analysis &Result = *Next.Result;
      for (const Note &Problem : llvm::concat<const Note>(Result.Errors, Result.Warnings))
        addProblem(Problem, Problem.Where.File.empty(), Answer);
      if (Result.PackageCount == 0)
        Answer.Remarks.push_back("no Go package in " + Next.Asked.Folder +
                                 " uses cgo; set cgo.GoPackages if the Go side is elsewhere");
      const Inputs Used = Result.Files->inputs();
      for (const llvm::StringRef Input : Used.keys())
        if (Next.Asked.Home.contains(pathOf(Input)))
          Watched.addKey(Input);
      if (!Result.Paired)
        continue;
      const llvm::StringSet<> InDoubt = structsInDoubt(Result);
      llvm::erase_if(Result.Findings,
                     [&](const Finding &Found) { return InDoubt.contains(Found.RecordId); });
      for (const std::string &Document : Next.Documents)
        for (const Finding &Found : Result.Findings)
          if (std::optional<Shown> Visible = showIn(Document, Found, Result, Given)) {
            Answer.Findings[Document].push_back(std::move(*Visible));
            Origins[Document].push_back(&Found);
          }
    }
    Answer.Watched = Stamper(Files).stampsOf(Watched);
    return Answer;
  }

  /// As with --fix, a fix is tried in memory before it is offered.
  void addFixes(const Group &Of, const Request &Asked, Analysis &Result, Assessment &Into) {
    verifyFixes(Asked, Result);
    std::map<decltype(identityOf(Finding())), const Finding *> Fixable;
    for (const Finding &Found : Result.Findings)
      if (Found.Fix && (Found.FixGrade == Grade::Unsafe) == Asked.AdoptsUnsafe)
        Fixable[identityOf(Found)] = &Found;

    std::map<unsigned, unsigned> Numbers;
    for (const std::string &Document : Of.Documents) {
      for (const auto &[Visible, Origin] : llvm::zip(Into.Findings[Document], Origins[Document])) {
        const Finding *Found = Fixable[identityOf(*Origin)];
        if (Found && Numbers.count(*Found->Fix) == 0)
          if (std::optional<QuickFix> Fix = quickFixOf(*Found, Result, Given)) {
            Numbers[*Found->Fix] = Into.Fixes.size();
            Into.Fixes.push_back(std::move(*Fix));
          }
        if (Found && Numbers.count(*Found->Fix) > 0)
          Visible.Fix = Numbers[*Found->Fix];
      }
    }
  }

  void addFixesAndHovers(Group &Of, Assessment &Into) {
    const llvm::StringSet<> InDoubt = structsInDoubt(*Of.Result);
    for (const SharedStruct &Struct : Of.Result->Paired->Structs.all())
      if (!InDoubt.contains(Struct.id()))
        Into.Hovers.push_back(hoverOf(Struct));

    const auto Shows = [&](Grade Level) {
      return Settings.errors().empty() && llvm::any_of(Of.Documents, [&](const std::string &Path) {
               return llvm::any_of(Origins[Path],
                                   [&](const Finding *Found) { return Found->FixGrade == Level; });
             });
    };
    if (Shows(Grade::Safe))
      addFixes(Of, Of.Asked, *Of.Result, Into);
    if (Shows(Grade::Unsafe)) {
      Request Bolder = Of.Asked;
      Bolder.AdoptsUnsafe = true;
      Analysis Result = analyze(Bolder);
      addFixes(Of, Bolder, Result, Into);
    }
  }

  Job Given;
  llvm::StringRef Program;
  SourceFiles Files{unsavedTexts(Given)};
  Configuration Settings{""};
  std::map<std::string, Group> Groups;
  /// For each document, the finding behind each of those that it shows.
  std::map<std::string, std::vector<const Finding *>> Origins;
};

} // namespace

int runWorker(llvm::StringRef Program) {
  const std::optional<std::string> Body =
      llvm::expectedToOptional(MessageReader(STDIN_FILENO).next()).value_or(std::nullopt);
  if (!Body)
    return EXIT_SUCCESS;
  // The input ends when the relay does, however that came about.
  std::thread([] {
    llvm::consumeError(MessageReader(STDIN_FILENO).next().takeError());
    ::kill(-::getpid(), SIGKILL);
  }).detach();
  Worker(Archive::decode<Job>(*Body), Program).run();
  return EXIT_SUCCESS;
}

} // namespace cgotidy
