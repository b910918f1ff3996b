#include "checks/driver/Request.h"

#include "checks/csource/CompileDatabase.h"
#include "checks/driver/Toolchain.h"
#include "checks/gosource/Scanner.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"

namespace cgotidy {

namespace path = llvm::sys::path;

/// Each of these three sets the folder and the patterns, and returns the folders that the project
/// lies around.
using Anchors = std::vector<std::string>;

static Anchors locateAroundFile(StringRef File, AnalysisRequest &Into) {
  const StringRef Folder = path::parent_path(File);
  Into.Folder = folderWith("go.mod", Folder)
                    .value_or(folderWith("go.work", Folder)
                                  .value_or(folderWith(".git", Folder).value_or(Folder.str())));
  Into.Patterns = {"./..."};
  return {Into.Folder};
}

static Anchors locatePatterns(ArrayRef<std::string> Patterns, StringRef Folder,
                              AnalysisRequest &Into) {
  Into.Folder = Folder;
  Into.Patterns = Patterns;
  Anchors Found;
  for (const StringRef Pattern : Patterns) {
    StringRef Start = Pattern;
    while (Start.contains("...") || isGoFile(Start))
      Start = path::parent_path(Start);
    const std::string Real =
        realPath(path::is_absolute(Start) ? Start.str() : (Folder + "/" + Start).str());
    // An import path names no folder, and is looked for from here.
    const bool IsElsewhere =
        (path::is_absolute(Start) || !isWithin(Real, Folder)) && llvm::sys::fs::is_directory(Real);
    Found.push_back(IsElsewhere ? Real : Folder.str());
  }
  return Found;
}

/// That of the .clang-tidy, at or above Folder, which has the key.
static std::optional<std::string> folderThatSets(StringRef Key, StringRef Folder) {
  const SourceFiles Files;
  std::optional<std::string> Base = folderWith(".clang-tidy", Folder);
  while (Base && !Files.text(*Base + "/.clang-tidy").contains(Key))
    Base = folderWith(".clang-tidy", path::parent_path(*Base));
  return Base;
}

/// The paths in cgo.GoPackages start from the .clang-tidy, at or above Folder, that sets it, or
/// else from Fallback. A folder includes those below it.
static Anchors locateConfigured(ArrayRef<std::string> GoPackages, StringRef Folder,
                                StringRef Fallback, AnalysisRequest &Into) {
  const std::optional<std::string> Base = folderThatSets("GoPackages", Folder);
  std::vector<std::string> Patterns;
  for (const std::string &Entry : GoPackages) {
    const std::string Anchored =
        llvm::sys::fs::exists(Base.value_or(Fallback.str()) + "/" + Entry) &&
                !path::is_absolute(Entry)
            ? "./" + Entry
            : Entry;
    Patterns.push_back(StringRef(Entry).contains("...") ? Anchored : Anchored + "/...");
  }
  Anchors Found = locatePatterns(Patterns, Base.value_or(Fallback.str()), Into);
  Found.push_back(Base.value_or(Folder.str()));
  return Found;
}

ScanScope scanScopeOf(const AnalysisRequest &Request, size_t Target, const GoEnvironment &Go,
                      bool IsWide) {
  return {Request.Folder,
          Request.Patterns,
          Request.Tags,
          Request.Targets[Target],
          &Go,
          IsWide,
          Request.Settings.Mirrors,
          Request.Headers,
          Request.TargetsAreConfigured || Target == 0};
}

static HeaderSources headersOf(const RunSetup &Setup, const Options &Settings) {
  const auto BaseOf = [&](StringRef Key) {
    return folderThatSets(Key, path::parent_path(Settings.File)).value_or(Setup.Folder);
  };
  HeaderSources Sources{
      Setup.HasSystemHeaders || Settings.HasSystemHeaders, {}, Settings.HeaderFlags, ""};
  const auto Add = [&](const std::string &Folder, const std::string &Path) {
    const std::string Real = realPath(path::is_absolute(Path) ? Path : Folder + "/" + Path);
    if (!llvm::is_contained(Sources.Files, Real))
      Sources.Files.push_back(Real);
  };
  for (const std::string &Path : Settings.Headers)
    Add(BaseOf("cgo.Headers"), Path);
  for (const std::string &Path : Setup.Headers)
    Add(Setup.Folder, Path);
  if (!Sources.Flags.empty())
    Sources.Folder = BaseOf("cgo.HeaderFlags");
  return Sources;
}

namespace {

class ToolchainFinder {
public:
  ToolchainFinder(const AnalysisRequest &Request, StringRef Folder)
      : Request(Request), Folder(Folder), Stored(Request.CacheFolder, Request.ScannerPath, Files) {}

  /// A null target stands for the go command's own.
  Expected<GoEnvironment> environment(const GoTarget *Target) {
    return Scanner(Request.ScannerPath, Context).environment(Folder, Target);
  }

  /// If this fails, so will the analysis, which says why.
  bool callsWindows(const GoEnvironment &Go) {
    const std::optional<PackageListing> Listing = llvm::expectedToOptional(
        Scanner(Request.ScannerPath, Context).list(scanScopeOf(Request, 0, Go, /*IsWide=*/false)));
    return Listing && Listing->CallsWindows;
  }

  Expected<std::shared_ptr<const Toolchain>> find(const GoTarget &Target,
                                                  const GoEnvironment &Default, bool AsClang) {
    Expected<GoEnvironment> Go =
        Default.defaultTarget() == Target.name() ? Default : environment(&Target);
    if (!Go)
      return Go.takeError();
    return std::make_shared<const Toolchain>(
        Toolchain{*Go, findCompiler(Target, *Go, AsClang, Stored)});
  }

private:
  const AnalysisRequest &Request;
  StringRef Folder;
  SourceFiles Files;
  Cache Stored;
  llvm::DefaultThreadPool Threads;
  const ReadContext Context{Request.Project, Files, Stored, Threads, *Request.Steps};
};

} // namespace

static llvm::Error chooseTargets(const RunSetup &Setup, const GoEnvironment &Go,
                                 AnalysisRequest &Into) {
  Into.Targets = Setup.Targets.empty() ? Into.Settings.Targets : Setup.Targets;
  Into.TargetsAreConfigured = !Into.Targets.empty();
  if (Into.TargetsAreConfigured ||
      (Into.Targets.emplace_back(Setup.DefaultTarget) && !isHost(*Setup.DefaultTarget)))
    return llvm::Error::success();
  if (llvm::Error Unknown = targetNamed(Go.defaultTarget()).moveInto(Into.Targets.back()))
    return llvm::createStringError("GOOS and GOARCH name an " + llvm::toString(std::move(Unknown)));
  return llvm::Error::success();
}

Expected<AnalysisRequest> makeRequest(const RunSetup &Setup) {
  AnalysisRequest Request;
  Request.ScannerPath = scannerBeside(Setup.InstalledFile);
  Request.CacheFolder = Setup.UsesCache ? defaultCacheFolder() : "";
  const StringRef Start =
      Setup.File.empty() ? StringRef(Setup.Folder) : path::parent_path(Setup.File);
  const auto OptionsAtStart = [&]() -> const Options & {
    return Setup.Settings ? *Setup.Settings : Setup.OptionsIn(Start);
  };
  Anchors Around;
  if (!Setup.Patterns.empty())
    Around = locatePatterns(Setup.Patterns, Start, Request);
  else if (!OptionsAtStart().GoPackages.empty())
    Around = locateConfigured(OptionsAtStart().GoPackages, Start, Setup.Folder, Request);
  else if (!Setup.File.empty())
    Around = locateAroundFile(Setup.File, Request);
  else
    Around = locatePatterns({"./..."}, Start, Request);

  ToolchainFinder Finder(Request, Setup.ModuleLikeIt.empty() ? Request.Folder : Setup.ModuleLikeIt);
  Expected<GoEnvironment> Go = Finder.environment(nullptr);
  if (!Go)
    return Go.takeError();
  for (const std::string &Folder : Around)
    Request.Project.addAround(Folder, Go->Variables.at("GOPATH"));

  Request.OptionsIn = Setup.OptionsIn;
  Request.Settings = Request.Project.contains(Start)
                         ? OptionsAtStart()
                         : Setup.OptionsIn(Request.Project.roots().front());
  Request.Tags = Setup.Tags.value_or(
      Request.Settings.BuildTags.empty() ? Go->Tags : Request.Settings.BuildTags);
  if (llvm::Error Unknown = chooseTargets(Setup, *Go, Request))
    return Unknown;
  Request.Headers = headersOf(Setup, Request.Settings);
  if (Request.Headers.HasSystem && !Request.TargetsAreConfigured &&
      !Request.Targets.front()->isWindows() && Finder.callsWindows(*Go))
    Request.Targets.push_back(llvm::cantFail(targetNamed("windows/amd64")));
  for (const GoTarget *Target : Request.Targets)
    if (llvm::Error Failure =
            Finder.find(*Target, *Go, Setup.AsClang).moveInto(Request.Toolchains.emplace_back()))
      return Failure;

  Request.DatabaseFolder = Setup.BuildFolder.empty()
                               ? findCompileDatabase(Setup.DatabaseHints, Request.Project)
                               : findCompileDatabase(realPath(Setup.BuildFolder), ProjectRoots());
  if (!Setup.BuildFolder.empty() && Request.DatabaseFolder.empty())
    return llvm::createStringError("there is no compile_commands.json in '" + Setup.BuildFolder +
                                   "'");
  return Request;
}

} // namespace cgotidy
