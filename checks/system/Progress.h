// Counts compiles and runs of the scanner. More are planned as the work goes on.
#pragma once

#include <atomic>

namespace cgotidy {

struct Progress {
  std::atomic<unsigned> Planned = 0;
  std::atomic<unsigned> Done = 0;
};

} // namespace cgotidy
