// What must hold of our text handling for any bytes. The fuzzers and the unit
// tests share these. Each returns what is wrong, or nothing.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

#include <string>

namespace cgotidy::test {

/// The comments of the text are taken as a preamble, whose C must keep its offsets.
std::string preambleFault(llvm::StringRef GoText);
/// The first byte picks a syntax and an order; the rest is the inside of a list.
/// Moving its items must keep every token, and every comment whole.
std::string movingFault(llvm::StringRef Input);
/// A stream must give the same messages however it is cut into reads.
std::string framingFault(llvm::StringRef Stream);

inline int fuzzOnce(std::string (*FaultIn)(llvm::StringRef), const char *Data, size_t Size) {
  if (const std::string Fault = FaultIn({Data, Size}); !Fault.empty())
    llvm::report_fatal_error(llvm::Twine(Fault));
  return 0;
}

} // namespace cgotidy::test
