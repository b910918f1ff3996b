#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

TEST(OtherCompile, ReportsAUnitWhoseFlagsDifferFromCgos) {
  const Scratch Project(
      Pair{"int64_t a;\n#ifdef STATS\nint32_t hits;\n#endif\nint32_t b;"}.files());
  EXPECT_THAT(Project.clangTidy({"s.h"}).Out, IsEmpty());
  EXPECT_THAT(Project.clangTidy({"s.h"}, {"-DSTATS"}).Out,
              HasSubstr("differently from cgo's: it has 'hits' where cgo's compile has 'b'"));
  EXPECT_THAT(Project.clangTidy({"s.h"}, {"-fpack-struct"}).Out,
              HasSubstr("it is 12 bytes here and 16 there [cgo-layout-mismatch]"));
}

TEST(OtherCompile, SaysWhatDiffersFirst) {
  const Scratch Project(Pair{"int32_t a; WIDE b;\n#ifdef MORE\nint32_t c;\n#endif\n", "",
                             "#ifndef WIDE\n#define WIDE int32_t\n#endif\n"}
                            .files());
  for (const auto &[Flag, Difference] :
       FileTexts{{"-DWIDE=int64_t", "'b' is at offset 8 here and at 4 there"},
                 {"-DWIDE=int16_t", "'b' is 2 bytes here and 4 there"},
                 {"-DMORE", "it has 3 members here and 2 there"}})
    EXPECT_THAT(
        Project.clangTidy({"s.h"}, {Flag}).Out,
        HasSubstr("this file's flags lay out 'struct s' differently from cgo's: " + Difference));
}

TEST(OtherCompile, CanBeIgnored) {
  const Scratch Project(
      Pair{"int64_t a; int32_t b;", "", "// cgo-tidy:ignore cgo-layout-mismatch on purpose\n"}
          .files());
  EXPECT_THAT(Project.clangTidy({"s.h"}, {"-fpack-struct"}).Out, IsEmpty());
}

TEST(OtherCompile, ClangsOwnWaysAreNoFaultOfTheFlags) {
  const Scratch Project(
      Pair{"T n;", "\tN int64",
           "#if __GNUC__ > 4\n#define T int64_t\n#else\n#define T int32_t\n#endif\n"}
          .files());
  EXPECT_THAT(Project.clangTidy({"s.h"}).Out, IsEmpty());
}

} // namespace
} // namespace cgotidy::test
