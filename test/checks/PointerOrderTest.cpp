#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

const Pair PointerLast{"int64_t id; int64_t size; char *name;"};

TEST(PointerOrder, GivesThePointerBytesNowAndAfter) {
  const auto Found = Scratch(PointerLast.files()).findings();
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].Message, "'struct s' has 24 bytes for the garbage collector to scan but "
                              "could have 8: pointer 'name' comes after 'id'");
}

TEST(PointerOrder, MovesAsFewFieldsAsItCan) {
  const Scratch Project(PointerLast.files());
  EXPECT_EQ(Project.cgoTidy({"--fix"}).Status, 0);
  EXPECT_THAT(Project.read("s.h"), HasSubstr("{ char *name; int64_t id; int64_t size; }"));
}

TEST(PointerOrder, IgnoresAPointerThatTheCollectorCannotSee) {
  const Pair InUnion{"int64_t id; union { char *name; int64_t code; } value;"};
  EXPECT_THAT(Scratch(InUnion.files()).titles(), IsEmpty());
}

TEST(PointerOrder, ObeysMinBytes) {
  const Scratch Project(PointerLast.files());
  Project.write(".clang-tidy", "CheckOptions: {cgo-pointer-order.MinBytes: 16}");
  EXPECT_THAT(Project.titles(), ElementsAre("cgo-pointer-order s"));
  Project.write(".clang-tidy", "CheckOptions: {cgo-pointer-order.MinBytes: 17}");
  EXPECT_THAT(Project.titles(), IsEmpty());
}

} // namespace
} // namespace cgotidy::test
