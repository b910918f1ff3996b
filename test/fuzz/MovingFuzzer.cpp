#include "test/fuzz/Invariants.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  return cgotidy::test::fuzzOnce(cgotidy::test::movingFault, Data, Size);
}
