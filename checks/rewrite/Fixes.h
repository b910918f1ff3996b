// Turns plans into plain replacements, formatted as gofmt would, in such a way
// that any of the fixes can be applied with or without any other.
#pragma once

#include "checks/rewrite/Planner.h"

namespace cgotidy {

struct Fix {
  /// The plans that it carries out. Plans that touch the same text become one fix.
  std::vector<unsigned> Plans;
  /// Sorted by file and offset. Empty if Refusal is set.
  std::vector<Replacement> Replacements;
  std::optional<Note> Refusal;
};

llvm::Expected<std::vector<Fix>> renderFixes(std::vector<PlannedFix> Planned, const Pairing &Paired,
                                             const Project &Home, const SourceFiles &Files,
                                             const Scanner &Go);

/// The new contents of each file that the fixes change.
FileTexts applyFixes(llvm::ArrayRef<const Fix *> Fixes, const SourceFiles &Files);

} // namespace cgotidy
