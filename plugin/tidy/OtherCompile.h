// Part of cgo-layout-mismatch: compares a struct as the translation unit lays it
// out with cgo's compile of the same text.
#pragma once

#include "checks/report/Report.h"

namespace cgotidy {

/// InCgo holds the struct's layouts, on any targets.
std::optional<Finding> checkOtherCompile(ArrayRef<StructLayout> InCgo, const CType &InUnit,
                                         const GoTarget &Target);

} // namespace cgotidy
