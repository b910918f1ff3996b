// What build scripts, in any language, do with the project's C files. Only their words are read.
#pragma once

#include "checks/files/Project.h"
#include "checks/text/Location.h"

namespace cgotidy {

class Scripts {
public:
  explicit Scripts(const ProjectRoots &Project) : Project(Project) {}

  void read(StringRef Path, StringRef Text);

  /// A rule that seems to install the header for other people.
  std::optional<Location> installationOf(StringRef Header) const;
  /// A command that copies, downloads or prints to the file.
  std::optional<Location> writerOf(StringRef File) const;
  /// By its name, or by a pattern.
  bool namesSource(StringRef CFile) const;

private:
  struct Rule {
    Location Where;
    std::string Text;
  };
  struct Write {
    Rule Command;
    /// From the script's folder, or else from the project's root.
    std::string Destination;
    bool CopiesFolders = false;
  };

  void readLine(const Location &Where, StringRef Line, StringRef Rest);

  const ProjectRoots &Project;
  std::vector<Rule> InstallRules;
  std::vector<Write> Writes;
  StringSet<> Sources;
};

} // namespace cgotidy
