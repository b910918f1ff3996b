// Prints the difference between two versions of a file, as `patch -p1` reads it.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace cgotidy {

void printUnifiedDiff(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New,
                      llvm::raw_ostream &Out);

} // namespace cgotidy
