// Mirrors that no cast ties to C.

#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

Checked checkBugs(const std::string &C, const std::string &Go, const std::string &Options = "") {
  Sample Code{C, Go};
  Code.Checks = "-cgo-padding,-cgo-pointer-order";
  Code.Options = "cgo.Frozen: s.h" + Options;
  return check(Code);
}

std::string coded(const std::string &Fields, const std::string &Call,
                  const std::string &Want = "") {
  return "import \"encoding/binary\"\n\ntype S struct {" + Want + "\n" + Fields +
         "\n}\n\nconst size = C.sizeof_struct_s\n\n"
         "func F(s *S) { binary." +
         Call + "(nil, binary.LittleEndian, s) }";
}

TEST(RawUses, APackedStructIsDecodedRightly) {
  checkBugs("struct __attribute__((packed)) s { uint8_t a; uint64_t b; };",
            coded("A uint8\nB uint64", "Read"));
}

TEST(RawUses, PaddingAtTheEndMattersOnlyToAWrite) {
  const std::string C = "struct s { uint64_t a; uint8_t b; };";
  checkBugs(C, coded("A uint64\nB uint8", "Read"));
  checkBugs(C, coded("A uint64\nB uint8", "Write",
                     " // want cgo-layout-mismatch: is 9 bytes but 'struct s' is 16: "
                     "encoding/binary has no padding"));
}

TEST(RawUses, AFormatOfGosOwnIsNotHeldAgainstC) {
  checkBugs("struct s { uint8_t a; uint64_t b; };",
            "import \"encoding/binary\"\n\n" + mirror("A uint8\nB uint64") +
                "func F(s *S) { binary.Write(nil, binary.BigEndian, s) }");
}

TEST(RawUses, ACookieWithTheStructsNameIsNoPayload) {
  checkBugs("struct s { int a, b; };\nstatic inline void keep(void *p) {}",
            "type S struct { B, A int32; name string }\n\nvar _ C.struct_s\n\nfunc F(s *S) { "
            "C.keep(unsafe.Pointer(s)) }");
}

TEST(RawUses, AHandleToAnOpaqueStructIsNoMirror) {
  Sample Code{"struct tank;",
              "type Tank struct{ Level int64 }\n\nfunc F(t *C.struct_tank) *Tank { return "
              "(*Tank)(unsafe.Pointer(t)) }",
              {{"s.c", "struct tank { long valve; long level; };\n"}}};
  check(Code);
  Code.Go += "\n\nfunc Level(t *C.struct_tank) int64 { return F(t).Level }";
  Code.Files["s.c"] = "struct tank { long valve; long level; }; // want cgo-layout-mismatch\n";
  check(Code);
}

TEST(ConfiguredMirrors, PairAsMarkersDo) {
  const std::string C = "struct point { int x, y; };";
  EXPECT_THAT(checkBugs(C, "type Spot struct{ Y, X int32 } // want cgo-field-order",
                        ", cgo.Mirrors: 'm.Spot = struct point'")
                  .notes(),
              Contains("cgo.Mirrors ties it to C"));
  checkBugs("struct s { int x, y; };", mirror("Y, X int32"), ", cgo.Mirrors: m.S=none");
  EXPECT_THAT(checkBugs(C, "var _ C.struct_point", ", cgo.Mirrors: m.Gone=struct point").Warnings,
              ElementsAre("'m.Gone' in cgo.Mirrors is no Go struct of the project"));
}

TEST(ConfiguredMirrors, ThatCannotBeFollowedAreErrors) {
  Sample Code{"", "type Spot struct{ X int32 }", {}, "cgo.Mirrors: m.Spot=struct gone"};
  Code.MayBeBroken = true;
  EXPECT_THAT(check(Code).Errors,
              ElementsAre(HasSubstr("the entry in cgo.Mirrors on 'Spot' names 'struct gone'")));
  Code.Options = "cgo.Mirrors: Spot";
  EXPECT_THAT(
      check(Code).Errors,
      ElementsAre("bad value for cgo.Mirrors: 'Spot' is not like 'package.Type=struct tag'"));
}

} // namespace
} // namespace cgotidy::test
