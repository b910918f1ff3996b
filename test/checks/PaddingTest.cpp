#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Padded = "struct s { char ready; int64_t count; char kind; };";
const std::string Named = "var value C.struct_s";

TEST(Padding, GivesTheSizeNowAndAfter) {
  const Checked Result = check({Padded + " // want cgo-padding: 'struct s' is 24 bytes but could "
                                         "be 16: 7 bytes of padding follow 'ready'",
                                Named});
  EXPECT_THAT(Result.notes(),
              ElementsAre("the best order is ready, kind, count", "it is shared with Go here"));
  EXPECT_THAT(Result.Fixed.at("s.h"), HasSubstr("{ char ready; char kind; int64_t count; }"));
}

TEST(Padding, IsSilentWhereNoOrderIsSmaller) {
  check({"struct s { char ready; int64_t count; };", Named});
}

TEST(Padding, ObeysMinBytes) {
  check({Padded + " // want cgo-padding", Named, {}, "cgo-padding.MinBytes: 8"});
  check({Padded, Named, {}, "cgo-padding.MinBytes: 9"});
}

TEST(Padding, IgnoresTheOtherChecksMinBytes) {
  check({Padded + " // want cgo-padding", Named, {}, "cgo-pointer-order.MinBytes: 100"});
}

TEST(Padding, LeavesFrozenStructsAlone) {
  for (const std::string Glob : {"s.h", "struct s", "*.h"})
    check({Padded, Named, {}, "cgo.Frozen: '" + Glob + "'"});
}

TEST(Padding, LeavesUnsharedStructsAlone) {
  check({Padded + "\nstruct tight { int64_t count; };", "var value C.struct_tight"});
}

} // namespace
} // namespace cgotidy::test
