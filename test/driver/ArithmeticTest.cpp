// Sums and counts by which a program reaches a struct's bytes without naming a member.

#include "test/support/Grades.h"

namespace cgotidy::test {
namespace {

const std::string Includes = "#include <stddef.h>\n#include <stdint.h>\n#include "
                             "<stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";

std::string verdictWith(const std::string &Body) {
  return verdictOn({{{"use.c", Includes +
                                   "#include \"rec.h\"\nstatic struct rec all[4];\n"
                                   "long use(struct rec *r, void *b, int n) {\n" +
                                   Body + "\nreturn 0; }\n"}}});
}

/// The first finding for a struct s of these members.
Reported adviceOn(const std::string &Members, const std::string &Code, const std::string &Go = "") {
  Sample Project{Includes + "struct s { " + Members + " };\n" + Code, "var V C.struct_s\n" + Go};
  Project.Checks = "-*,cgo-padding,cgo-pointer-order";
  Project.IsUnmarked = true;
  const Checked Result = check(Project);
  return Result.Findings.empty() ? Reported() : Result.Findings.front();
}

TEST(Arithmetic, ALayoutMeasuresOnlyMemoryOfItsOwnType) {
  EXPECT_THAT(verdictWith("void *own = r; puts((char *)own + sizeof *r);"), is("safe"));
  for (const char *Body :
       {"puts((char *)b + sizeof *r);", "memcpy((char *)b + offsetof(struct rec, port), &n, 2);",
        "memcpy(b, malloc(64), sizeof *r);"})
    EXPECT_THAT(verdictWith(Body), is("unsafe", "memory of no known type")) << Body;
}

TEST(Arithmetic, WhatFollowsAnElementIsTheNext) {
  EXPECT_THAT(verdictWith("puts((char *)(r + 1));"), is("safe"));
  for (const char *Body : {"puts((char *)(all + 1));", "puts((char *)all + sizeof all[0]);"})
    EXPECT_THAT(verdictWith(Body), is("none", "read as bytes")) << Body;
  EXPECT_EQ(adviceOn("char a; long n; char b;", "",
                     "func F(all []C.struct_s) [9]byte { return "
                     "*(*[9]byte)(unsafe.Add(unsafe.Pointer(&all[0]), C.sizeof_struct_s)) }")
                .Fix,
            "none");
}

TEST(Arithmetic, AStepBackFromAMemberLeadsToTheStruct) {
  const std::string Start = "(char *)b - offsetof(struct rec, id)";
  EXPECT_THAT(verdictWith("r = (struct rec *)(" + Start + ");"), is("safe"));
  EXPECT_THAT(verdictWith("puts(" + Start + ");"), is("none", "read as bytes"));
}

TEST(Arithmetic, TheDistanceOfTwoStructsIsAMultipleOfTheirSize) {
  const std::string Distance = "n = ((uintptr_t)r - (uintptr_t)all) / ";
  EXPECT_THAT(verdictWith(Distance + "sizeof *r; r = &all[n];"), is("safe"));
  EXPECT_THAT(verdictWith(Distance + "24; r = &all[n];"), is("unsafe", "its size"));
  EXPECT_EQ(adviceOn("char a; long n; char b;", "",
                     "func F(p *C.struct_s) bool { return "
                     "uintptr(unsafe.Pointer(p))-uintptr(unsafe.Pointer(&V)) == 24 }")
                .Fix,
            "none");
}

TEST(Arithmetic, AStrideMayLeadFromTheFirstElementsMemberToTheNexts) {
  const std::string Members = "char kind; double x, y; char on;";
  const std::string Sum =
      "static inline double sum(double *p, int step) { return p[0] + p[step]; }\n";
  EXPECT_EQ(adviceOn(Members, Sum, "var _ = C.sum(&V.x, 1)").Fix, "safe");
  EXPECT_EQ(adviceOn(Members, Sum, "var all [2]C.struct_s\nvar _ = C.sum(&all[0].x, 4)").Fix,
            "unsafe");
  EXPECT_EQ(adviceOn(Members,
                     Sum + "static inline double both(struct s *all) { return sum(&all[0].x, 4); }")
                .Fix,
            "unsafe");
}

TEST(Arithmetic, ASizeBesideAMemberMayBeThatOfOneInARun) {
  EXPECT_THAT(
      adviceOn(
          "uint8_t k; uint64_t z; uint32_t a, b, c; uint64_t id; uint16_t d;",
          "static inline void get(void *p, size_t size, size_t n) { fread(p, size, n, stdin); }\n"
          "static inline void load(struct s *r) { get(&r->a, 4, 3); }")
          .Notes,
      Contains(HasSubstr("a, b, c")));
}

TEST(Arithmetic, AFlexibleArrayStaysAtTheEndOfItsStruct) {
  EXPECT_THAT(adviceOn("uint32_t id; struct s *next; char data[];", "").Notes, IsEmpty());
  EXPECT_THAT(adviceOn("uint32_t id; struct s *next; long data[];", "").Notes,
              Contains(HasSubstr("next, id, data")));
}

TEST(Arithmetic, WhatFollowsAStructKeepsItsAlignmentAndGainsNoPadding) {
  const std::string Members = "uint8_t a; uint32_t n; uint8_t b; uint32_t m;";
  for (const char *Code : {"struct outer { uint32_t x; struct s inner; char data[]; };",
                           "static inline int *after(struct s *p) { return (int *)(p + 1); }"})
    EXPECT_EQ(adviceOn(Members, Code).Fix, "safe") << Code;
  for (const char *Code : {"struct outer { uint64_t x; struct s inner; char data[]; };",
                           "static inline long *after(struct s *p) { return (long *)(p + 1); }",
                           "struct key { struct s inner; uint64_t z; };\n"
                           "static inline int same(struct key *a, struct key *b) { return "
                           "!memcmp(a, b, sizeof *a); }"})
    EXPECT_THAT(adviceOn(Members, Code).Notes, IsEmpty()) << Code;
}

TEST(Arithmetic, AnAtomicStructDependsOnItsSize) {
  EXPECT_THAT(verdictWith("static struct rec *_Atomic last; last = r;"), is("safe"));
  for (const char *Body :
       {"static _Atomic struct rec last; last = *r;", "__atomic_store(all, r, __ATOMIC_SEQ_CST);"})
    EXPECT_THAT(verdictWith(Body), is("unsafe", "atomic")) << Body;
  EXPECT_THAT(verdictOn({{{"use.cpp", "#include <atomic>\n#include \"rec.h\"\nstd::atomic<rec> "
                                      "last;\nvoid keep(rec r) { last.store(r); }\n"}}}),
              is("unsafe", "template"));
}

} // namespace
} // namespace cgotidy::test
