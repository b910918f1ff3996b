// What the project's #cgo lines, build scripts and binaries say about builds other than this one.
#pragma once

#include "checks/files/ProjectFiles.h"
#include "checks/ownership/Scripts.h"
#include "checks/pairing/Snapshot.h"

namespace cgotidy {

struct LinkedLibrary {
  Note Where;
  bool IsInThisBuild = false;
};

class Builds {
public:
  Builds(SnapshotList Snapshots, const ProjectRoots &Project, const SourceFiles &Files,
         ProjectFiles &Listing);

  /// Those, other than the system's own, that any build links to a package which reads the file.
  std::vector<LinkedLibrary> librariesLinkedWith(StringRef CFile) const;
  /// Set if any code loads a library at run time.
  const std::optional<Note> &loading() const { return Loading; }
  /// The path of a library or an object file in the project that has the symbol.
  std::optional<std::string> libraryFileWith(StringRef Symbol) const;

  const Scripts &scripts() const { return AllScripts; }
  /// Set if the Go code is built as a library for C.
  const std::optional<Location> &goAsLibrary() const { return GoAsLibrary; }
  /// Whether some build may compile the C file as C89 or as C++, which have no designators.
  bool mayUseOtherDialect(StringRef CFile) const;

private:
  struct PackageLinks {
    std::vector<LinkedLibrary> Libraries;
    StringSet<> ReadFiles;
    /// It names nothing in C, so its libraries are for other packages.
    bool OnlyLinks = true;
  };

  void readPackage(const GoPackage &Package, const GoEnvironment &Go);
  void readUnit(const CompiledUnit &Unit);
  void readOptions(StringRef Path, StringRef Text);

  const ProjectRoots &Project;
  const SourceFiles &Files;
  ProjectFiles &Listing;
  std::map<std::string, PackageLinks> Packages;
  std::optional<Note> Loading;
  StringSet<> LibraryFiles;
  Scripts AllScripts;
  std::optional<Location> GoAsLibrary;
  bool SetsOtherDialect = false;
  /// The C files whose flags a compilation database gives.
  StringSet<> SourcesInDatabase;
};

} // namespace cgotidy
