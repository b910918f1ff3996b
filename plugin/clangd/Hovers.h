// What a hover adds for a shared struct and for each of its members.
#pragma once

#include "checks/report/StructLayout.h"
#include "plugin/clangd/Job.h"

namespace cgotidy {

/// Adds the struct's layout on one target.
void describe(const StructLayout &Layout, StructHover &Into);

/// Usr is clangd's name for the symbol under the cursor in File. Empty if it is
/// no shared struct and no member of one.
std::string hoverText(StringRef Usr, StringRef File, ArrayRef<StructHover> Hovers);

} // namespace cgotidy
