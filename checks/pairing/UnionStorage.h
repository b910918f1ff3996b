// Finds Go structs that are only room for a C union, and mirror none of its members.
#pragma once

#include "checks/pairing/LookAlikes.h"

namespace cgotidy {

/// Casts holds the records that the Go struct is cast to or from. Returns the union, or null.
const CType *unionStoredIn(const GoType &Go, llvm::ArrayRef<const CType *> Casts,
                           const SharedStructs &Structs, const TargetSnapshot &Snapshot);

bool isMemberOf(const CType &Union, const CType &Struct);

} // namespace cgotidy
