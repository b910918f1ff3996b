#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

const Pair Packed{"int32_t length; char kind;", "", "#pragma pack(1)\n"};

TEST(LossyType, ReportsAWrongSizeThatGoHoldsByValue) {
  const auto Found = Scratch(Packed.files()).findings();
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].Check, "cgo-lossy-type");
  EXPECT_THAT(Found[0].Message, HasSubstr("cgo's type for 'struct s' is 8 bytes but C's is 5"));
  EXPECT_THAT(Found[0].Notes, Contains("Go holds it by value here"));
  EXPECT_EQ(Found[0].Fix, "none");
}

TEST(LossyType, IsSilentWhereGoOnlyPointsToIt) {
  const Scratch Project(Packed.files());
  Project.replace("s.go", "value C.struct_s", "value *C.struct_s");
  EXPECT_THAT(Project.titles(), IsEmpty());
}

} // namespace
} // namespace cgotidy::test
