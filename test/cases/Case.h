// Reads a case file. README.md describes the format.
#pragma once

#include "test/support/Scratch.h"

#include <set>

namespace cgotidy::test {

class Case {
public:
  explicit Case(const std::string &Path);

  Words all(llvm::StringRef Directive) const;
  std::string one(llvm::StringRef Directive, const std::string &Default = "") const;
  bool has(llvm::StringRef Directive) const { return !all(Directive).empty(); }
  /// With the line ends and byte-order marks that the directives ask for.
  const FileTexts &files() const { return Files; }
  /// "CHECK FILE:LINE" for each `// want` comment.
  const std::set<std::string> &marked() const { return Marked; }

private:
  std::vector<std::pair<std::string, std::string>> Directives;
  FileTexts Files;
  std::set<std::string> Marked;
};

/// Each case's path below test/cases, without its extension.
Words caseNames();

} // namespace cgotidy::test
