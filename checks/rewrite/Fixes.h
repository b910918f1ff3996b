// Turns plans into plain replacements, formatted as gofmt would, in such a way
// that any of the fixes can be applied with or without any other.
#pragma once

#include "checks/rewrite/Planner.h"

namespace cgotidy {

llvm::Expected<std::vector<Fix>> renderFixes(std::vector<PlannedFix> Planned, const Pairing &Paired,
                                             const Project &Home, const SourceFiles &Files,
                                             const Scanner &Go);

/// The new contents of each file that the fixes change.
FileTexts applyFixes(llvm::ArrayRef<const Fix *> Fixes, const SourceFiles &Files);

} // namespace cgotidy
