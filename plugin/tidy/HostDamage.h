// clang-tidy treats every file that it edits as C++. This foresees what that
// would do to a fix.
#pragma once

#include "checks/Analysis.h"

namespace cgotidy {

/// IsFormatted tells whether a FormatStyle is set for a file.
void withdrawFixesThatHostDamages(Analysis &Result,
                                  llvm::function_ref<bool(llvm::StringRef File)> IsFormatted);

} // namespace cgotidy
