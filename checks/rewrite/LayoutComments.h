// Go's build cache looks only at the files in a package's own folder. A
// package that compiles a changed header from elsewhere has to change too.
#pragma once

#include "checks/rewrite/Planner.h"

namespace cgotidy {

/// One Go file for each package that compiles a reordered struct and that the
/// fix would otherwise leave looking unchanged.
std::set<std::string> filesToTouch(const PlannedFix &Fix, const PairedProject &Pairing,
                                   const ProjectRoots &Project);

/// Adds a comment with a hash of the new layouts, or replaces the last one.
Edit layoutComment(const std::string &GoFile, const PlannedFix &Fix, const SourceFiles &Files);

} // namespace cgotidy
