// What the readers of both languages share during one analysis.
#pragma once

#include "checks/source/Cache.h"
#include "checks/source/Project.h"

namespace llvm {
class ThreadPoolInterface;
} // namespace llvm

namespace cgotidy {

/// Counts compiles and runs of the scanner. More are planned as the work goes on.
struct Progress {
  std::atomic<unsigned> Planned = 0;
  std::atomic<unsigned> Done = 0;
};

struct Reading {
  const Project &Home;
  const SourceFiles &Files;
  const Cache &Stored;
  llvm::ThreadPoolInterface &Threads;
  Progress &Steps;
};

} // namespace cgotidy
