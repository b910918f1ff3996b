// Fixes that a check writes itself, for one place in Go code.
#pragma once

#include "checks/rewrite/Planner.h"

namespace cgotidy {

struct CodeFix {
  /// All in one Go file. Insertions at the same place are joined with those of other fixes.
  std::vector<Edit> Edits;
  Grading Graded;
  /// How many mentions of the package unsafe the fix removes; negative if it adds some.
  int UnsafeMentions = 0;
  /// Edits that other fixes may need too, such as an import. Fixes that share such an edit are
  /// merged into one.
  std::vector<Edit> Prerequisites = {};
};

/// Counts the places in a part of a Go file that have the file's name for the package unsafe.
int mentionsOfUnsafe(StringRef Text, Range Part);

class CodeFixes {
public:
  CodeFixes(const PairedProject &Pairing, bool AdoptsUnsafe)
      : Pairing(Pairing), AdoptsUnsafe(AdoptsUnsafe) {}

  /// Grades the fix, and adopts it if the grade allows. Its plan's number never clashes with one of
  /// the Planner's.
  PlanOutcome add(CodeFix Fix);
  /// The adopted fixes. If several together remove a file's last use of unsafe, they are merged
  /// into one that also removes the import.
  std::vector<PlannedFix> adopted() const;

private:
  const PairedProject &Pairing;
  bool AdoptsUnsafe;
  std::map<std::string, std::vector<std::pair<unsigned, CodeFix>>> ByFile;
  unsigned NextPlan = 1U << 30;
};

} // namespace cgotidy
