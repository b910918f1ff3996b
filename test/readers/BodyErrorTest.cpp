// An error in a function's body costs the safety of the fixes that the function could touch.

#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Nested = "int one(void) { return 1; } ";

Checked checkWith(const std::string &Code, const std::string &Go = "") {
  Sample Project{"struct s { char a; int64_t n; char b; }; // want cgo-padding\n"
                 "void take(void *p);\nextern void *kept;",
                 "var V C.struct_s\n" + Go,
                 {{"s.c", "#include \"s.h\"\nvoid *kept;\n" + Code + "\n"}}};
  Project.MayBeBroken = true;
  return check(Project);
}

std::string gradeWith(const std::string &Code, const std::string &Go = "") {
  const Checked Result = checkWith(Code, Go);
  EXPECT_THAT(Result.Errors, IsEmpty());
  return Result.Findings.at(0).Fix;
}

TEST(BodyError, LeavesTheFileAndTheRunAlone) {
  const Checked Result = checkWith("void f(void) { " + Nested + "}\nstruct s value = {1, 2, 3};");
  EXPECT_THAT(Result.Errors, IsEmpty());
  EXPECT_THAT(Result.Fixed.at("s.c"), HasSubstr("{.a = 1, .n = 2, .b = 3}"));
}

TEST(BodyError, CostsTheStructsThatTheFunctionNames) {
  const Checked Result = checkWith("void f(void) { void g(void) { struct s v = {1, 2, 3}; } }");
  EXPECT_THAT(Result.notes(),
              Contains("the fix is unsafe: 'f' may use it, and Clang cannot read that: "
                       "function definition is not allowed here"));
  EXPECT_EQ(gradeWith("#define IN struct s\n#define OUT IN\nvoid f(void) { void g(void) { OUT v = "
                      "{1, 2, 3}; } }"),
            "unsafe");
}

TEST(BodyError, AListMayLoseItsValueToAMissingHeader) {
  Sample Project{
      "struct s { int a; };",
      "var V C.struct_s",
      {{"s.cpp",
        "#include \"missing.h\"\n#include <string>\nvoid f() { std::string r{\"a\"}; }\n"}}};
  Project.MayBeBroken = true;
  EXPECT_THAT(check(Project).Errors, ElementsAre(HasSubstr("'missing.h' file not found")));
}

TEST(BodyError, AWordInAStringNamesNothing) {
  EXPECT_EQ(gradeWith("const char *f(void) { " + Nested + "return \"struct s\"; }"), "safe");
}

TEST(BodyError, CostsTheStructsWhoseAddressesReachIt) {
  const std::string Give = "func Give() { C.take(unsafe.Pointer(&V)) }";
  const std::string Keep = "void take(void *p) { kept = p; }\n";
  EXPECT_EQ(gradeWith("void take(void *p) { long g(void) { return ((long *)p)[1]; } }", Give),
            "unsafe");
  EXPECT_EQ(gradeWith(Keep + "void f(void) { long g(void) { return ((long *)kept)[1]; } }", Give),
            "unsafe");
  EXPECT_EQ(gradeWith(Keep + "void f(void) { " + Nested + "}", Give), "safe");
}

TEST(BodyError, CostsTheStructsThatAreLaidOverWhatItGives) {
  EXPECT_EQ(gradeWith("void take(void *p) { ((struct s *)p)->n = 1; }\n"
                      "void f(void) { void g(void) { static long words[3]; take(words); } }",
                      "func Give() { C.take(unsafe.Pointer(&V)) }"),
            "unsafe");
}

TEST(BodyError, ACallBeforeTheDeclarationIsOne) {
  EXPECT_EQ(gradeWith("void f(void) { later(1); }\nvoid later(int n) {}"), "safe");
  EXPECT_EQ(gradeWith("void f(void) { later(0); }\nvoid later(struct s *p) {}"), "unsafe");
}

TEST(BodyError, WhatMayHideADeclarationIsStillAnError) {
  EXPECT_THAT(checkWith("void f(void) { if (1) {\nint g;").Errors, Contains("expected '}'"));
  EXPECT_THAT(checkWith("int f(void);\nvoid f(int n) {}").Errors,
              ElementsAre("conflicting types for 'f'"));
  EXPECT_THAT(checkWith("void f(void) {\n#include \"gone.h\"\n}").Errors,
              ElementsAre("'gone.h' file not found"));
}

} // namespace
} // namespace cgotidy::test
