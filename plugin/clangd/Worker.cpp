#include "plugin/clangd/Worker.h"

#include "checks/driver/Analysis.h"
#include "checks/driver/Verification.h"
#include "plugin/clangd/Rendering.h"
#include "plugin/clangd/TakenFixes.h"
#include "plugin/config/Configuration.h"
#include "plugin/protocol/Framing.h"

#include <csignal>
#include <thread>
#include <unistd.h>

namespace cgotidy {
namespace {

namespace path = llvm::sys::path;

/// The open documents that have one Go side, and the analysis of that.
struct DocumentGroup {
  AnalysisRequest Request;
  std::vector<std::string> Documents;
  std::optional<Analysis> Result;
};

auto identityOf(const Finding &Found) { return std::pair(Found.Where, Found.identity()); }

class Worker {
public:
  Worker(AnalysisJob Job, StringRef Program) : Job(std::move(Job)), Program(Program) {}

  void run() {
    for (const auto &[Path, Open] : Job.Open)
      addToGroup(Path);
    for (auto &[Key, Next] : Groups)
      Next.Result = analyze(Next.Request);
    Assessment Assessed = findings();
    writeMessage(STDOUT_FILENO, Archive::encode(Assessed));

    Assessed.IsFinal = true;
    for (auto &[Key, Next] : Groups)
      addFixesAndHovers(Next, Assessed);
    writeMessage(STDOUT_FILENO, Archive::encode(Assessed));
  }

private:
  void addToGroup(const std::string &Path) {
    const StringRef Folder = path::parent_path(Path);
    // Going to a definition opens system headers, around which there is nothing to find.
    if (!isWithin(Path, Job.Workspace) && !folderWith("go.mod", Folder) &&
        !folderWith(".git", Folder))
      return;
    const auto [Known, IsNew] = GroupOfFolder.try_emplace(Folder);
    if (IsNew)
      Known->second = groupFor(Path);
    if (Known->second)
      Known->second->Documents.push_back(Path);
  }

  DocumentGroup *groupFor(const std::string &Path) {
    const StringRef Folder = path::parent_path(Path);
    RunSetup Setup{Job.Workspace, Settings.byFolder(), Program.str(), {}, Path};
    if (!Job.DatabaseFolder.empty())
      Setup.DatabaseHints.push_back(Job.DatabaseFolder);
    if (const std::optional<std::string> Above = folderWith("compile_commands.json", Folder))
      Setup.DatabaseHints.push_back(*Above);
    std::optional<AnalysisRequest> Request = llvm::expectedToOptional(makeRequest(Setup));
    if (!Request || Request->Settings.EnabledChecks.empty())
      return nullptr;
    Request->Overlay = Files.overlay();
    Request->IsWide = Job.ExpectsFindings;
    Request->WantsLayouts = true;
    return &Groups.try_emplace(keyOf(*Request), DocumentGroup{*Request, {}, std::nullopt})
                .first->second;
  }

  void addProblem(const Note &Problem, bool IsComplaint, Assessment &Into) const {
    const std::string Place =
        Problem.Where.File + ":" + std::to_string(Files.lineAndColumn(Problem.Where).Line) + ": ";
    (IsComplaint ? Into.Complaints : Into.Remarks)
        .push_back((Problem.Where.File.empty() ? "" : Place) + Problem.Message);
  }

  Assessment findings() {
    Assessment Assessed;
    Inputs Watched = Settings.inputs();
    for (const Note &Error : Settings.errors())
      addProblem(Error, /*IsComplaint=*/true, Assessed);
    for (auto &[Key, Next] : Groups) {
      Analysis &Result = *Next.Result;
      for (const Note &Problem : llvm::concat<const Note>(Result.Errors, Result.Warnings))
        addProblem(Problem, Problem.Where.File.empty(), Assessed);
      if (Result.checkedNothing())
        Assessed.Remarks.push_back("no Go package in " + Next.Request.Folder +
                                   " uses cgo; set cgo.GoPackages if the Go side is elsewhere");
      const Inputs Used = Result.Files->inputs();
      for (const StringRef Input : Used.keys())
        if (Next.Request.Project.contains(pathOf(Input)))
          Watched.addKey(Input);

      llvm::erase_if(Result.Findings, [&](const Finding &Found) {
        return Result.RecordsInDoubt.contains(Found.RecordId);
      });
      for (const std::string &Document : Next.Documents)
        for (const Finding &Found : Result.Findings)
          if (std::optional<ShownFinding> Visible = showIn(Document, Found, Result, Job)) {
            Assessed.Findings[Document].push_back(std::move(*Visible));
            Origins[Document].push_back(&Found);
          }
    }
    Assessed.Watched = Stamper(Files).stampsOf(Watched);
    return Assessed;
  }

  /// As with --fix, a fix is tried in memory before it is offered.
  void addFixes(const DocumentGroup &Group, const AnalysisRequest &Request, Analysis &Result,
                Assessment &Into) {
    verifyFixes(Request, Result);
    std::map<decltype(identityOf(Finding())), const Finding *> Fixable;
    for (const Finding &Found : Result.Findings)
      if (Found.Fix && (Found.FixGrade == Grade::Unsafe) == Request.AdoptsUnsafe)
        Fixable[identityOf(Found)] = &Found;

    std::map<unsigned, unsigned> Numbers;
    for (const std::string &Document : Group.Documents) {
      for (const auto &[Visible, Origin] : llvm::zip(Into.Findings[Document], Origins[Document])) {
        const Finding *Found = Fixable[identityOf(*Origin)];
        if (Found && Numbers.count(*Found->Fix) == 0)
          if (std::optional<QuickFix> Fix = quickFixOf(*Found, Result, Job)) {
            Numbers[*Found->Fix] = Into.Fixes.size();
            Into.Fixes.push_back(std::move(*Fix));
          }
        if (Found && Numbers.count(*Found->Fix) > 0)
          Visible.Fix = Numbers[*Found->Fix];
      }
    }
  }

  void addFixesAndHovers(DocumentGroup &Group, Assessment &Into) {
    std::map<std::string, StructHover> Hovers;
    for (const StructLayout &Layout : Group.Result->Layouts)
      if (!Group.Result->RecordsInDoubt.contains(Layout.RecordId))
        describe(Layout, Hovers[Layout.RecordId]);
    llvm::append_range(Into.Hovers, llvm::make_second_range(Hovers));

    const auto Shows = [&](Grade Level) {
      return Settings.errors().empty() &&
             llvm::any_of(Group.Documents, [&](const std::string &Path) {
               return llvm::any_of(Origins[Path],
                                   [&](const Finding *Found) { return Found->FixGrade == Level; });
             });
    };
    if (Shows(Grade::Safe))
      addFixes(Group, Group.Request, *Group.Result, Into);
    if (Shows(Grade::Unsafe)) {
      AnalysisRequest Bolder = Group.Request;
      Bolder.AdoptsUnsafe = true;
      Analysis Result = analyze(Bolder);
      addFixes(Group, Bolder, Result, Into);
    }
  }

  AnalysisJob Job;
  StringRef Program;
  SourceFiles Files{unsavedTexts(Job)};
  Configuration Settings{""};
  std::map<std::string, DocumentGroup> Groups;
  StringMap<DocumentGroup *> GroupOfFolder;
  /// For each document, the finding behind each of those that it shows.
  std::map<std::string, std::vector<const Finding *>> Origins;
};

} // namespace

int runWorker(StringRef Program) {
  const std::optional<std::string> Body =
      llvm::expectedToOptional(MessageReader(STDIN_FILENO).next()).value_or(std::nullopt);
  if (!Body)
    return EXIT_SUCCESS;
  // The input ends when the relay does, however that came about.
  std::thread([] {
    llvm::consumeError(MessageReader(STDIN_FILENO).next().takeError());
    ::kill(-::getpid(), SIGKILL);
  }).detach();
  Worker(Archive::decode<AnalysisJob>(*Body), Program).run();
  return EXIT_SUCCESS;
}

} // namespace cgotidy
