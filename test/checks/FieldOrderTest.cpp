#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

const Pair Swapped{"int32_t width; int32_t height;", "\tHeight int32\n\tWidth  int32"};

TEST(FieldOrder, NamesBothFieldsAndTheirOffsets) {
  const auto Found = Scratch(Swapped.files()).findings();
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].Check, "cgo-field-order");
  EXPECT_EQ(Found[0].File, "s.h");
  EXPECT_EQ(Found[0].Message, "fields of 'S' are not in the order of 'struct s': 'Width' is at "
                              "offset 4, after 'Height', but 'width' is at 0, before 'height'");
}

TEST(FieldOrder, MakesTheMirrorFollowC) {
  const Scratch Project(Swapped.files());
  EXPECT_EQ(Project.cgoTidy({"--fix"}).Status, 0);
  EXPECT_EQ(Project.read("s.h"), Swapped.files().at("s.h"));
  EXPECT_THAT(Project.read("s.go"), HasSubstr("\tWidth  int32\n\tHeight int32\n"));
}

TEST(FieldOrder, SitsOnTheGoSideWhenCIsFrozen) {
  Pair Frozen = Swapped;
  Frozen.BeforeStruct = "// cgo-tidy:frozen\n";
  const auto Found = Scratch(Frozen.files()).findings();
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].File, "s.go");
  EXPECT_EQ(Found[0].Fix, "safe");
}

TEST(FieldOrder, FollowsBuildTags) {
  FileTexts Files = Swapped.files();
  Files["s.go"].insert(0, "//go:build extra\n\n");
  const Scratch Project(with(Files, {{"doc.go", "package m\n"}}));
  EXPECT_THAT(Project.titles(), IsEmpty());
  EXPECT_THAT(Project.titles({"--tags", "other,extra"}), ElementsAre("cgo-field-order s"));
  Project.write(".clang-tidy", "CheckOptions: {cgo.BuildTags: extra}");
  EXPECT_THAT(Project.titles(), ElementsAre("cgo-field-order s"));
}

} // namespace
} // namespace cgotidy::test
