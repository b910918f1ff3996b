#include "checks/text/JsonView.h"
#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

TEST(Layout, GivesAllThreeLayoutsAsJson) {
  const llvm::json::Value Whole =
      Scratch(example()).cgoTidy({"layout", "--type=Reading", "--format=json"}).json();
  const std::vector<JsonView> Structs = JsonView(&Whole)["structs"].items();
  ASSERT_EQ(Structs.size(), 1U);
  EXPECT_EQ(Structs[0]["c_type"].text(), "struct reading");
  EXPECT_EQ(Structs[0]["c"]["size"].number(), 24U);
  EXPECT_EQ(Structs[0]["cgo"]["align"].number(), 8U);
  const JsonView Mirror = Structs[0]["mirrors"].items().at(0);
  EXPECT_EQ(Mirror["evidence"].text(), "cast");
  EXPECT_EQ(Mirror["fields"].items().at(3)["name"].text(), "Humidity");
  EXPECT_EQ(Mirror["fields"].items().at(3)["offset"].number(), 18U);
}

TEST(Layout, MarksHolesPointersAndDisagreementsInText) {
  const Outcome Shown = Scratch(example()).cgoTidy({"layout"});
  EXPECT_EQ(Shown.Status, 0);
  for (const char *Part : {"(hole, 7 bytes)", "double = float64", "! Pressure", "* name",
                           "Reading is paired by cast", "Best order: "})
    EXPECT_THAT(Shown.Out, HasSubstr(Part));
}

TEST(Layout, NamesStandardTypesWithTheirPackages) {
  const Pair Standard{"void *p; int64_t n;", "\tP unsafe.Pointer\n\tN atomic.Int64", "",
                      "import \"sync/atomic\"\n\n"};
  const Outcome Shown = Scratch(Standard.files()).cgoTidy({"layout"});
  EXPECT_THAT(Shown.Out, HasSubstr("P  unsafe.Pointer"));
  EXPECT_THAT(Shown.Out, HasSubstr("N  atomic.Int64"));
}

TEST(Layout, SaysWhyAStructIsFrozen) {
  EXPECT_THAT(Scratch(Pair{"int a;", "", "// cgo-tidy:frozen\n"}.files()).cgoTidy({"layout"}).Out,
              HasSubstr("Frozen: it is marked as frozen (s.h:3:4)"));
}

TEST(Layout, RefusesAnUnknownType) {
  const Outcome Shown = Scratch(example()).cgoTidy({"layout", "--type=Nothing"});
  EXPECT_EQ(Shown.Status, 2);
  EXPECT_THAT(Shown.Err, HasSubstr("no shared struct or mirror is named 'Nothing'"));
}

TEST(Layout, SaysWhatThereIsNothingToShowOf) {
  const Outcome Shown = Scratch(Pair{"long double x;"}.files()).cgoTidy({"layout"});
  for (const char *Part :
       {"cgo cannot translate it.", "The order is already the best.",
        "* holds a pointer that the collector scans   ! disagrees with the other side\n"})
    EXPECT_THAT(Shown.Out, HasSubstr(Part));
}

} // namespace
} // namespace cgotidy::test
