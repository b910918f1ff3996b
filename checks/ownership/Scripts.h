// What build scripts, in any language, do with the project's C files. Only their words are read.
#pragma once

#include "checks/source/Location.h"
#include "checks/source/Project.h"

namespace cgotidy {

class Scripts {
public:
  explicit Scripts(const Project &Home) : Home(Home) {}

  void read(llvm::StringRef Path, llvm::StringRef Text);

  /// A rule that seems to install the header for other people.
  std::optional<Location> installationOf(llvm::StringRef Header) const;
  /// A command that copies, downloads or prints to the file.
  std::optional<Location> writerOf(llvm::StringRef File) const;
  /// By its name, or by a pattern.
  bool namesSource(llvm::StringRef CFile) const;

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

  void readLine(const Location &Where, llvm::StringRef Line, llvm::StringRef Rest);

  const Project &Home;
  std::vector<Rule> InstallRules;
  std::vector<Write> Writes;
  llvm::StringSet<> Sources;
};

} // namespace cgotidy
