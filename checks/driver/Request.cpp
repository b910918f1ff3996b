#include "checks/driver/Request.h"

#include "checks/csource/CompileDatabase.h"
#include "checks/gosource/Scanner.h"

#include "llvm/Support/FileSystem.h"

namespace cgotidy {

namespace path = llvm::sys::path;

static void locateAroundFile(StringRef File, AnalysisRequest &Into) {
  const StringRef Folder = path::parent_path(File);
  Into.Folder = folderWith("go.mod", Folder)
                    .value_or(folderWith("go.work", Folder)
                                  .value_or(folderWith(".git", Folder).value_or(Folder.str())));
  Into.Patterns = {"./..."};
  Into.Project.addAround(Into.Folder);
}

static void locatePatterns(ArrayRef<std::string> Patterns, StringRef Folder,
                           AnalysisRequest &Into) {
  Into.Folder = Folder;
  Into.Patterns = Patterns;
  for (const StringRef Pattern : Patterns) {
    StringRef Start = Pattern;
    while (Start.contains("...") || isGoFile(Start))
      Start = path::parent_path(Start);
    const std::string Real =
        realPath(path::is_absolute(Start) ? Start.str() : (Folder + "/" + Start).str());
    // An import path names no folder, and is looked for from here.
    const bool IsElsewhere =
        (path::is_absolute(Start) || !isWithin(Real, Folder)) && llvm::sys::fs::is_directory(Real);
    Into.Project.addAround(IsElsewhere ? StringRef(Real) : Folder);
  }
}

/// The paths in cgo.GoPackages start from the .clang-tidy, at or above Folder, that sets it, or
/// else from Fallback. A folder includes those below it.
static void locateConfigured(ArrayRef<std::string> GoPackages, StringRef Folder, StringRef Fallback,
                             AnalysisRequest &Into) {
  const SourceFiles Files;
  std::optional<std::string> Base = folderWith(".clang-tidy", Folder);
  while (Base && !Files.text(*Base + "/.clang-tidy").contains("GoPackages"))
    Base = folderWith(".clang-tidy", path::parent_path(*Base));

  std::vector<std::string> Patterns;
  for (const std::string &Entry : GoPackages) {
    const std::string Anchored =
        llvm::sys::fs::exists(Base.value_or(Fallback.str()) + "/" + Entry) &&
                !path::is_absolute(Entry)
            ? "./" + Entry
            : Entry;
    Patterns.push_back(StringRef(Entry).contains("...") ? Anchored : Anchored + "/...");
  }
  locatePatterns(Patterns, Base.value_or(Fallback.str()), Into);
  Into.Project.addAround(Base.value_or(Folder.str()));
}

Expected<AnalysisRequest> makeRequest(const RunSetup &Setup) {
  AnalysisRequest Request;
  const StringRef Start =
      Setup.File.empty() ? StringRef(Setup.Folder) : path::parent_path(Setup.File);
  const auto OptionsAtStart = [&]() -> const Options & {
    return Setup.Settings ? *Setup.Settings : Setup.OptionsIn(Start);
  };
  if (!Setup.Patterns.empty())
    locatePatterns(Setup.Patterns, Start, Request);
  else if (!OptionsAtStart().GoPackages.empty())
    locateConfigured(OptionsAtStart().GoPackages, Start, Setup.Folder, Request);
  else if (!Setup.File.empty())
    locateAroundFile(Setup.File, Request);
  else
    locatePatterns({"./..."}, Start, Request);

  Request.OptionsIn = Setup.OptionsIn;
  Request.Settings = Request.Project.contains(Start)
                         ? OptionsAtStart()
                         : Setup.OptionsIn(Request.Project.roots().front());
  Request.Tags = Setup.Tags.value_or(Request.Settings.BuildTags);
  Request.Targets = Setup.Targets.empty() ? Request.Settings.Targets : Setup.Targets;
  Request.TargetsAreConfigured = !Request.Targets.empty();
  if (!Request.TargetsAreConfigured && !Request.Targets.emplace_back(Setup.DefaultTarget))
    if (llvm::Error Unknown = hostTarget().moveInto(Request.Targets.back()))
      return Unknown;

  Request.DatabaseFolder = Setup.BuildFolder.empty()
                               ? findCompileDatabase(Setup.DatabaseHints, Request.Project)
                               : findCompileDatabase(realPath(Setup.BuildFolder), ProjectRoots());
  if (!Setup.BuildFolder.empty() && Request.DatabaseFolder.empty())
    return llvm::createStringError("there is no compile_commands.json in '" + Setup.BuildFolder +
                                   "'");
  Request.ScannerPath = scannerBeside(Setup.InstalledFile);
  Request.CacheFolder = Setup.UsesCache ? defaultCacheFolder() : "";
  return Request;
}

} // namespace cgotidy
