#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Levels = R"(
enum { LIB_LOG_OFF, LIB_LOG_ERROR, LIB_LOG_WARN, LIB_LOG_INFO, LIB_LOG_DEBUG, LIB_LOG_COUNT };
static inline void set(int level) {}
)";
const std::string Crossing = "\nfunc Set(l Level) { C.set(C.int(l)) }\n";
const std::string Drifted =
    "type Level int\n\nconst (\n\tLogLevelOff Level = "
    "iota\n\tLogLevelError\n\tLogLevelInfo%\n\tLogLevelDebug\n\tLogLevelOwn\n)\n";

std::string drifted(const std::string &Comment = "") {
  return std::string(Drifted).replace(Drifted.find('%'), 1, Comment);
}

TEST(ConstantMismatch, ReportsABlockOnceAndFixesItUnsafely) {
  Sample Code{Levels, drifted(" // want cgo-constant-mismatch: 'LogLevelInfo' is 2 but C's "
                              "'LIB_LOG_INFO' is 3, and 1 more in this block differs") +
                          Crossing};
  EXPECT_THAT(
      check(Code).notes(),
      ElementsAre("'LIB_LOG_INFO' is defined here",
                  "'LogLevelDebug' is 3 but C's 'LIB_LOG_DEBUG' is 4",
                  "their values cross between Go and C unchanged here",
                  "the fix is unsafe: other code, and stored data, may count on the old values"));
  Code.AdoptsUnsafe = true;
  EXPECT_THAT(check(Code).Fixed.at("s.go"),
              HasSubstr("\tLogLevelError\n\tLogLevelInfo  Level = 3\n\tLogLevelDebug Level = "
                        "4\n\tLogLevelOwn   Level = 4\n"));
}

TEST(ConstantMismatch, ValuesThatComeFromCCrossToo) {
  check({Levels + "static inline int get(void) { return 0; }",
         drifted(" // want cgo-constant-mismatch") + "func Get() Level { return Level(C.get()) }"});
}

TEST(ConstantMismatch, NamesAloneAreNoWitness) { check({Levels, drifted()}); }

TEST(ConstantMismatch, TranslatedOrComputedValuesAreLeftAlone) {
  check(
      {Levels, drifted() + Crossing + "var table = map[Level]C.int{LogLevelInfo: C.LIB_LOG_INFO}"});
  check({Levels, drifted() + "func Set(l Level) { C.set(C.int(l) + 1) }"});
}

TEST(ConstantMismatch, MostOfABlockAgreeingIsAWitness) {
  Sample Code{"#define K_A 0x10\n#define K_B (K_A << 1)\n#define K_C ((int)0x40)\n#define K_D "
              "0x80UL\n#define K_ALL (~0U)\n"
              "#define K_TEXT \"a\"\n#define K_TYPE int\n#define K_CALL f(",
              "const (\n\tK_A = 0x10\n\tK_B = 0x20\n\tK_C = 0x30 // want "
              "cgo-constant-mismatch\n\tK_D = 0x80\n)\n\n"
              "const (\n\tK_ALL = -1\n\tK_TEXT = 1\n\tK_TYPE = 2\n\tK_CALL = 3\n)"};
  Code.AdoptsUnsafe = true;
  const Checked Result = check(Code);
  EXPECT_THAT(Result.notes(),
              Contains("3 of the 4 constants here that have C's names have its values too"));
  EXPECT_THAT(Result.Fixed.at("s.go"), HasSubstr("K_C = 0x40\n"));
}

TEST(ConstantMismatch, AllOnesAndEndMarkersAgree) {
  check({Levels + "#define LIB_LOG_ANY 0xFFFFFFFFU",
         "type Level int\n\nconst (\nLogAny Level = iota - 1\nLogOff\nLogError\nLogCount\n)" +
             Crossing});
}

TEST(ConstantMismatch, AnotherFamilyWithTheSameEndingsIsNoMatch) {
  check({Levels,
         "type Level int\n\nconst (\nAlarmError Level = iota\nAlarmWarn\nAlarmInfo\n)" + Crossing});
}

TEST(ConstantMismatch, AnotherFamilyWithTheSameEndingsIsNoOriginal) {
  check({"enum { GL_BLEND_FACTOR_FIRST, GL_BLEND_FACTOR_HIGHEST = 9, GL_BLEND_FACTOR_SPAN };\n"
         "static inline void set(int o) {}",
         "type Overlap int\n\nconst (\nBlendOverlapFirst Overlap = iota\nBlendOverlapHighest\n"
         "BlendOverlapSpan\n)\n\nfunc Set(o Overlap) { C.set(C.int(o)) }"});
}

TEST(ConstantMismatch, SeesThroughAPrecompiledHeader) {
  const std::string Head = "package m\n\n// #include \"s.h\"\n";
  check({"",
         "",
         {{"s.h", Levels},
          {"a.go", Head + "// int a;\nimport \"C\"\n" + Crossing},
          {"b.go", Head + "// int b;\nimport \"C\"\n"},
          {"c.go", "package m\n" + drifted(" // want cgo-constant-mismatch")}}});
}

TEST(ConstantMismatch, PointsAtADefinitionThatPreamblesShare) {
  const std::string Head = "package m\n\n// #define LOG_LEVEL_OFF 0\n// #define LOG_LEVEL_ERROR 1\n"
                           "// #define LOG_LEVEL_INFO 5\n// #define LOG_LEVEL_DEBUG 3\n"
                           "// #include \"s.h\"\nimport \"C\"\n";
  const Checked Result =
      check({"",
             "",
             {{"s.h", "static inline void set(int level) {}\n"},
              {"a.go", Head + Crossing},
              {"b.go", Head},
              {"c.go", "package m\n" + drifted(" // want cgo-constant-mismatch")}}});
  EXPECT_THAT(Result.notes(), Contains("'LOG_LEVEL_INFO' is defined here"));
}

TEST(ConstantMismatch, NoOneNumberFollowsSeveralTargets) {
  Sample Code{"#ifdef _WIN32\nenum { LOG_OFF, LOG_ON = 2 };\n#else\nenum { LOG_OFF, LOG_ON "
              "};\n#endif\nstatic inline void set(int l) {}",
              "type Level int\n\nconst (\nLogOff Level = iota\nLogOn // want "
              "cgo-constant-mismatch: (on windows/amd64)\n)" +
                  Crossing};
  Code.Targets = {"linux/amd64", "windows/amd64"};
  EXPECT_THAT(check(Code).notes(),
              Contains("no fix: C's values differ between the targets; write C.NAME"));
}

TEST(ConstantMismatch, ALineOfSeveralNamesGetsNoFix) {
  const Checked Result = check({Levels, "type Level int\n\nconst (\nLogOff Level = 0\nLogWarn, "
                                        "LogInfo Level = 1, 3 // want cgo-constant-mismatch\n)" +
                                            Crossing});
  EXPECT_THAT(Result.notes(), Contains("no fix: this line is more than a name and a number"));
}

} // namespace
} // namespace cgotidy::test
