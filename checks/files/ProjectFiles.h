// Every file in the project, in whatever language and folder, for searching as text.
#pragma once

#include "checks/files/Project.h"
#include "checks/files/SourceFiles.h"
#include "checks/text/Words.h"

namespace cgotidy {

struct FileContents {
  StringRef Path;
  StringRef Bytes;
  /// A library or an object file. Anything else is text.
  bool IsLibrary = false;
};

class ProjectFiles {
public:
  /// Holds no file until list() is called.
  explicit ProjectFiles(const SourceFiles &Files) : Files(Files) {}

  /// Leaves out the folders of version control, editors and CMake's or Meson's output.
  void list(const ProjectRoots &Project);
  bool isListed() const { return IsListed; }

  /// Sorted.
  const std::vector<std::string> &paths() const { return Paths; }
  bool isIgnoredByGit(StringRef Path) const;
  /// What could not be listed or read so far, and so may hold anything.
  const std::vector<Note> &gaps() const { return Gaps; }

  /// Visits the wanted files, but for prose, tools' settings, data and the output of builds.
  void search(function_ref<bool(StringRef Path)> IsWanted,
              function_ref<void(const FileContents &)> Visit);

private:
  void listFolder(const std::string &Folder);
  void askGit(const std::string &Root);
  void addGap(const Twine &What, StringRef Path, const Twine &Why);

  const SourceFiles &Files;
  bool IsListed = false;
  Inputs Listed;
  std::vector<std::string> Paths;
  StringSet<> Ignored;
  std::vector<Note> Gaps;
};

} // namespace cgotidy
