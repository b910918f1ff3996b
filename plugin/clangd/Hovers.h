// What a hover adds for a shared struct and for each of its members.
#pragma once

#include "checks/pairing/SharedStruct.h"
#include "plugin/clangd/Job.h"

namespace cgotidy {

StructHover hoverOf(const SharedStruct &Struct);

/// Usr is clangd's name for the symbol under the cursor in File. Empty if it is
/// no shared struct and no member of one.
std::string hoverText(llvm::StringRef Usr, llvm::StringRef File,
                      llvm::ArrayRef<StructHover> Hovers);

} // namespace cgotidy
