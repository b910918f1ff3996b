#include "plugin/cli/CommandRequest.h"

#include "checks/text/Words.h"

namespace cgotidy {

llvm::Expected<AnalysisRequest> requestFor(const CommandLine &Line, llvm::StringRef Program,
                                           Configuration &Settings) {
  const std::string Here = realPath(".");
  RunSetup Setup{Here, Settings.byFolder(), Program.str(), Line.Packages};
  for (const std::string &Name : Line.Targets) {
    llvm::Expected<const GoTarget *> Named = targetNamed(Name);
    if (!Named)
      return Named.takeError();
    if (!llvm::is_contained(Setup.Targets, *Named))
      Setup.Targets.push_back(*Named);
  }
  if (Line.Tags)
    Setup.Tags = splitList(*Line.Tags, ", ");
  Setup.BuildFolder = Line.BuildFolder;
  Setup.DatabaseHints = {Here};
  Setup.UsesCache = Line.UsesCache;

  llvm::Expected<AnalysisRequest> Request = makeRequest(Setup);
  if (!Request)
    return Request;
  if (Request->Settings.EnabledChecks.empty() && Settings.errors().empty())
    return llvm::createStringError("no checks are enabled");
  Request->IsWide = Request->WantsLayouts = Line.What == Command::Layout;
  Request->AdoptsUnsafe = Line.AllowsUnsafe;
  return Request;
}

} // namespace cgotidy
