// Prints the difference between two versions of a file, as `patch -p1` reads it.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

void printUnifiedDiff(StringRef Path, StringRef Old, StringRef New, llvm::raw_ostream &Out);

} // namespace cgotidy
