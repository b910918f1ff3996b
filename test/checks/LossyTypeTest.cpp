#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Packed = "#pragma pack(1)\nstruct s { int32_t length; char kind; };";

TEST(LossyType, ReportsAWrongSizeThatGoHoldsByValue) {
  const Checked Result =
      check({Packed + " // want cgo-lossy-type: cgo's type for 'struct s' is 8 bytes but C's is 5",
             "var value C.struct_s"});
  EXPECT_THAT(Result.notes(), Contains("Go holds it by value here"));
  EXPECT_EQ(Result.Findings.at(0).Fix, "none");
}

TEST(LossyType, IsSilentWhereGoOnlyPointsToIt) { check({Packed, "var value *C.struct_s"}); }

} // namespace
} // namespace cgotidy::test
