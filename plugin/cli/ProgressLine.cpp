#include "plugin/cli/ProgressLine.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace cgotidy {

static void draw(const Progress &Steps, const std::future<void> &Finished) {
  using namespace std::chrono_literals;
  size_t Width = 0;
  for (auto Pause = 1000ms; Finished.wait_for(Pause) == std::future_status::timeout;
       Pause = 100ms) {
    const std::string Line = "cgo-tidy: reading C and Go, " + std::to_string(Steps.Done) + " of " +
                             std::to_string(Steps.Planned) + " steps done";
    Width = Line.size();
    llvm::errs() << "\r" + Line;
  }
  if (Width > 0)
    llvm::errs() << "\r" + std::string(Width, ' ') + "\r";
}

ProgressLine::ProgressLine(const Progress &Steps) {
  if (llvm::sys::Process::StandardErrIsDisplayed())
    Drawing = std::async(std::launch::async, draw, std::cref(Steps), Finished.get_future());
}

} // namespace cgotidy
