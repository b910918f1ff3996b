// Finds signs that code which is not in sight was compiled against a struct.
#pragma once

#include "checks/ownership/Builds.h"
#include "checks/ownership/Linkage.h"
#include "checks/pairing/Reach.h"
#include "checks/pairing/SharedStruct.h"

namespace cgotidy {

/// By record id. A struct is frozen if that code is known to be a library's,
/// and doubtful if nothing says what it is.
StringMap<Ownership> signsOfCompiledCode(const TargetSnapshot &Snapshot, const Reaches &Reached,
                                         const Linkage &Symbols, const Builds &OtherBuilds,
                                         const SharedStructs &Structs, const ProjectRoots &Project);

} // namespace cgotidy
