// Reads a case file. README.md describes the format.
#pragma once

#include "test/support/Scratch.h"

namespace cgotidy::test {

class Case {
public:
  /// Name is a path below test/cases, without its extension.
  explicit Case(const std::string &Name);

  Words all(llvm::StringRef Directive) const;
  std::string one(llvm::StringRef Directive, const std::string &Default = "") const;
  bool has(llvm::StringRef Directive) const { return !all(Directive).empty(); }
  /// With the line ends and byte-order marks that the directives ask for.
  const FileTexts &files() const { return Files; }
  /// False if the analysis alone can settle it.
  bool needsRealTools() const;
  /// For all the directives that are about the findings.
  void expectFindings(const std::vector<Reported> &Findings) const;

private:
  std::vector<std::pair<std::string, std::string>> Directives;
  FileTexts Files;
};

Words caseNames(bool NeedRealTools);
std::string testNameOf(const testing::TestParamInfo<std::string> &Info);

} // namespace cgotidy::test
