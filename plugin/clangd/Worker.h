// Analyses in a process of its own, which can crash or be killed without harm to the relay. What
// it has compiled and scanned stays in its memory from one job to the next.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

constexpr llvm::StringLiteral WorkerFlag = "--cgo-tidy-worker";

/// Answers each AnalysisJob on standard input with an Assessment on standard output. An empty
/// message cuts the running job short, whose answer is then of no use.
int runWorker(StringRef Program);

} // namespace cgotidy
