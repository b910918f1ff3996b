// NOLINT in C and //nolint in Go. The analysis reads them itself, so that a
// suppressed finding contributes no edit to any fix.
#pragma once

#include "checks/Finding.h"
#include "checks/pairing/SharedStruct.h"

namespace cgotidy {

bool isSuppressed(const Finding &Found, const SharedStruct &Struct, const SourceFiles &Files);

} // namespace cgotidy
