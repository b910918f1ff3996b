#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

Reported onlyFinding(const FileTexts &Files, const Words &Arguments = {}) {
  const auto Found = Scratch(Files).findings(Words{"--checks=-*,cgo-layout-mismatch"} + Arguments);
  EXPECT_EQ(Found.size(), 1U);
  return Found.empty() ? Reported() : Found.front();
}

TEST(LayoutMismatch, ReportsTheFirstCauseAndListsWhatFollows) {
  const Reported Found = onlyFinding(Pair{"int a; int b;", "\tA int\n\tB int32"}.files());
  EXPECT_THAT(Found.Message, HasSubstr("field 'A' of 'S' is 8 bytes but 'a' in 'struct s' is 4"));
  EXPECT_THAT(Found.Notes, Contains(HasSubstr("field 'B' of 'S' is at offset 8")));
  EXPECT_EQ(Found.Fix, "unsafe");
}

TEST(LayoutMismatch, ExplainsGosOwnTypes) {
  for (const auto &[Type, Why] : FileTexts{{"string", "like GoString"},
                                           {"[]byte", "like GoSlice"},
                                           {"any", "like GoInterface"},
                                           {"error", "is two words"},
                                           {"func()", "points to a closure"}})
    EXPECT_THAT(onlyFinding(Pair{"void (*p)(void); long n;", "\tP " + Type + "\n\tN int64"}.files())
                    .Message,
                HasSubstr(Why));
}

TEST(LayoutMismatch, ExplainsAZeroSizeLastField) {
  FileTexts Files = Pair{"int64_t n;", "\tN int64\n\t_ struct{}"}.files();
  EXPECT_THAT(Scratch(Files).titles(), IsEmpty());
  Files["s.go"] +=
      "\nfunc All(s []S) *C.struct_s { return (*C.struct_s)(unsafe.Pointer(&s[0])) }\n";
  EXPECT_THAT(onlyFinding(Files).Message,
              HasSubstr("Go adds a byte after the zero-size last field"));
}

TEST(LayoutMismatch, AcceptsSignednessAndUintptr) {
  const Pair Loose{"void *p; uint32_t a; int32_t b;", "\tP uintptr\n\tA int32\n\tB uint32"};
  EXPECT_THAT(Scratch(Loose.files()).titles(), IsEmpty());
}

TEST(LayoutMismatch, SeesThroughGenericsAliasesConstantsAndEmbedding) {
  Pair Indirect{"int32_t id; uint8_t tag[4]; int32_t x; int32_t y;",
                "\tHead\n\tTag [size]byte\n\tAt  Point[coordinate]", "",
                "const size = 1 << 2\n\ntype coordinate = int32\n\n"
                "type Head struct{ ID int32 }\n\ntype Point[T any] struct{ X, Y T }\n\n"};
  EXPECT_THAT(Scratch(Indirect.files()).titles(), IsEmpty());
  Indirect.BeforeMirror.replace(Indirect.BeforeMirror.find("= int32"), 7, "= int64");
  EXPECT_THAT(onlyFinding(Indirect.files()).Message, HasSubstr("is 8 bytes but 'x'"));
}

TEST(LayoutMismatch, ReadsTypesFromAnotherModule) {
  const Pair Imported{"int32_t id;", "\tID ids.ID", "", "import \"example.com/ids\"\n\n"};
  const FileTexts Files =
      with(Imported.files(), {{"go.mod", "module example.com/m\n\ngo 1.19\n\nrequire "
                                         "example.com/ids v1.0.0\n\nreplace example.com/ids => "
                                         "../ids\n"},
                              {"../ids/go.mod", "module example.com/ids\n"},
                              {"../ids/ids.go", "package ids\n\ntype ID int64\n"}});
  EXPECT_THAT(onlyFinding(Files).Message, HasSubstr("field 'ID' of 'S' is 8 bytes"));
}

TEST(LayoutMismatch, NamesTheTargetsOnWhichItHolds) {
  const Reported Found =
      onlyFinding(Pair{"int32_t a; int64_t b;", "\tA int32\n\tB int64"}.files(),
                  {"--target=linux/amd64,linux/arm64,linux/386,linux/arm,linux/riscv64,linux/s390x",
                   "--target=windows/amd64", "--target=windows/386", "--target=darwin/arm64"});
  EXPECT_THAT(Found.Targets, ElementsAre("linux/arm", "windows/386"));
  EXPECT_THAT(Found.Message, HasSubstr("C aligns 8-byte values to 8 and Go to 4"));
}

TEST(LayoutMismatch, FollowsEachTargetsCgoConditions) {
  const Scratch Project(Pair{"WIDE n;", "\tN int32"}.files());
  Project.replace("s.go", "// #include",
                  "// #cgo linux CFLAGS: -DWIDE=int32_t\n"
                  "// #cgo windows CFLAGS: -DWIDE=int64_t\n// #include");
  const auto Found = Project.findings({"--target=linux/amd64,windows/amd64"});
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_THAT(Found[0].Targets, ElementsAre("windows/amd64"));
}

TEST(LayoutMismatch, ReportsAUnitWhoseFlagsDifferFromCgos) {
  const Scratch Project(
      Pair{"int64_t a;\n#ifdef STATS\nint32_t hits;\n#endif\nint32_t b;"}.files());
  EXPECT_THAT(Project.clangTidy({"s.h"}).Out, IsEmpty());
  EXPECT_THAT(Project.clangTidy({"s.h"}, {"-DSTATS"}).Out,
              HasSubstr("differently from cgo's: it has 'hits' where cgo's compile has 'b'"));
  EXPECT_THAT(Project.clangTidy({"s.h"}, {"-fpack-struct"}).Out,
              HasSubstr("it is 12 bytes here and 16 there [cgo-layout-mismatch]"));
}

} // namespace
} // namespace cgotidy::test
