#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

const Pair Padded{"char ready; int64_t count; char kind;"};

TEST(Padding, GivesTheSizeNowAndAfter) {
  const auto Found = Scratch(Padded.files()).findings();
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].Message,
            "'struct s' is 24 bytes but could be 16: 7 bytes of padding follow 'ready'");
}

TEST(Padding, IsSilentWhereNoOrderIsSmaller) {
  EXPECT_THAT(Scratch(Pair{"char ready; int64_t count;"}.files()).titles(), IsEmpty());
}

TEST(Padding, ObeysMinBytes) {
  const Scratch Project(Padded.files());
  Project.write(".clang-tidy", "CheckOptions: {cgo-padding.MinBytes: 8}");
  EXPECT_THAT(Project.titles(), ElementsAre("cgo-padding s"));
  Project.write(".clang-tidy", "CheckOptions: {cgo-padding.MinBytes: 9}");
  EXPECT_THAT(Project.titles(), IsEmpty());
}

TEST(Padding, LeavesFrozenStructsAlone) {
  for (const std::string Glob : {"s.h", "struct s", "*.h"})
    EXPECT_THAT(Scratch(with(Padded.files(),
                             {{".clang-tidy", "CheckOptions: {cgo.Frozen: '" + Glob + "'}"}}))
                    .titles(),
                IsEmpty())
        << Glob;
}

TEST(Padding, LeavesUnsharedStructsAlone) {
  const Pair Tight{"int64_t count;", "", "struct unshared { char a; int64_t b; char c; };\n"};
  EXPECT_THAT(Scratch(Tight.files()).titles(), IsEmpty());
}

} // namespace
} // namespace cgotidy::test
