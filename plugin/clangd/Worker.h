// Analyses one job in a process of its own, which can crash or be killed
// without harm to the relay.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

constexpr llvm::StringLiteral WorkerFlag = "--cgo-tidy-worker";

/// Reads a Job from standard input, and writes two Assessments to standard output.
int runWorker(StringRef Program);

} // namespace cgotidy
