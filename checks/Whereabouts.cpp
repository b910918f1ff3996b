#include "checks/Whereabouts.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cgotidy {

namespace path = llvm::sys::path;

static void locateAroundFile(llvm::StringRef File, Request &Into) {
  const llvm::StringRef Folder = path::parent_path(File);
  Into.Folder = folderWith("go.mod", Folder)
                    .value_or(folderWith("go.work", Folder)
                                  .value_or(folderWith(".git", Folder).value_or(Folder.str())));
  Into.Patterns = {"./..."};
  Into.Home.addAround(Into.Folder);
}

void locatePatterns(llvm::ArrayRef<std::string> Patterns, llvm::StringRef Folder, Request &Into) {
  Into.Folder = Folder;
  Into.Patterns = Patterns;
  for (const llvm::StringRef Pattern : Patterns) {
    llvm::StringRef Start = Pattern;
    while (Start.contains("...") || isGoFile(Start))
      Start = path::parent_path(Start);
    const std::string Real =
        realPath(path::is_absolute(Start) ? Start.str() : (Folder + "/" + Start).str());
    // An import path names no folder, and is looked for from here.
    const bool IsElsewhere =
        (path::is_absolute(Start) || !isWithin(Real, Folder)) && llvm::sys::fs::is_directory(Real);
    Into.Home.addAround(IsElsewhere ? llvm::StringRef(Real) : Folder);
  }
}

void locateConfigured(llvm::ArrayRef<std::string> GoPackages, llvm::StringRef Folder,
                      llvm::StringRef Fallback, Request &Into) {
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
    Patterns.push_back(llvm::StringRef(Entry).contains("...") ? Anchored : Anchored + "/...");
  }
  locatePatterns(Patterns, Base.value_or(Fallback.str()), Into);
  Into.Home.addAround(Base.value_or(Folder.str()));
}

Request requestForFile(llvm::StringRef File, const Options &Settings, const Target *Default,
                       llvm::StringRef Fallback) {
  Request Asked;
  Asked.Settings = Settings;
  if (Settings.GoPackages.empty())
    locateAroundFile(File, Asked);
  else
    locateConfigured(Settings.GoPackages, path::parent_path(File), Fallback, Asked);
  Asked.TargetsAreConfigured = !Settings.Targets.empty();
  Asked.Targets = Asked.TargetsAreConfigured ? Settings.Targets : std::vector{Default};
  Asked.Tags = Settings.BuildTags;
  Asked.CacheFolder = defaultCacheFolder();
  return Asked;
}

} // namespace cgotidy
