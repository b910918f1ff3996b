// Runs gofmt over edited Go code, and over nothing else in its file.
#pragma once

#include "checks/gosource/Scanner.h"
#include "checks/rewrite/Edit.h"

namespace cgotidy {

/// A paragraph is a run of top-level declarations with no blank line between
/// them. gofmt lays out each without regard to the others.
class GoParagraphs {
public:
  explicit GoParagraphs(const SourceFiles &Files) : Files(Files) {}
  Range around(const std::string &File, Range Part);

private:
  const SourceFiles &Files;
  StringMap<std::vector<Range>> ByFile;
};

/// Gathers paragraphs, to format them all with one run of the scanner.
class GoFormatter {
public:
  explicit GoFormatter(const SourceFiles &Files) : Files(Files) {}

  /// Replacements must stay where it is until run() has changed it.
  void request(const std::string &File, Range Paragraph, std::vector<Replacement> &Replacements);

  /// A paragraph that was not gofmt-clean before is left as it was edited.
  llvm::Error run(const Scanner &Go);

private:
  struct Job {
    std::string File;
    Range Paragraph;
    std::vector<Replacement> *Replacements;
  };

  const SourceFiles &Files;
  std::vector<Job> Jobs;
  std::set<Location> Requested;
};

} // namespace cgotidy
