#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Header = R"(
#include <stdlib.h>
struct track { int channels, rate; double gain; };
struct halves { uint32_t size_lo, size_hi; };
struct vec { float x, y, z; };
struct text { size_t length; char bytes[1]; };
struct pair { uint32_t a, b; };
typedef struct window window;
static inline void get(int *a, int *b) { *a = *b = 1; }
static inline int *rows(void) { return 0; }
)";

Sample inFunction(const std::string &Body, const std::string &More = "") {
  Sample Code{Header, More + "\nfunc F(t *C.struct_track) {\n" + Body + "\n}"};
  Code.Checks = "-*,cgo-cast-mismatch";
  return Code;
}

TEST(CastMismatch, SaysTheWidthsAndTheHarm) {
  check(inFunction(R"(
	var n int
	var small uint16
	var flag bool
	var real float32
	_ = (*C.int)(unsafe.Pointer(&n)) // want cgo-cast-mismatch: 'int' (8 bytes) is used as 'C.int' (4 bytes): this works only while the value is small and the target little-endian
	_ = (*C.size_t)(unsafe.Pointer(&small)) // want cgo-cast-mismatch: 'C.size_t' (8 bytes): this is wrong here, since it takes in the next 6 bytes too
	_ = (*C.int)(unsafe.Pointer(&flag)) // want cgo-cast-mismatch: the next 3 bytes
	_ = (*C.double)(unsafe.Pointer(&real)) // want cgo-cast-mismatch: the same bits are another number in each
	_ = (*[1 << 20]int)(unsafe.Pointer(C.rows())) // want cgo-cast-mismatch: every element after the first
	_ = *(*uint8)(unsafe.Pointer(&t.rate)) // want cgo-cast-mismatch: 'C.int' (4 bytes) is used as 'uint8' (1 byte)
	_ = (*[3]float64)(unsafe.Pointer(&C.struct_vec{})) // want cgo-cast-mismatch: each field of 'C.struct_vec' (4 bytes)
	var many *int
	_ = (**C.int)(unsafe.Pointer(&many)) // want cgo-cast-mismatch: 'int' (8 bytes)
)"));
}

TEST(CastMismatch, HoldsForEachTarget) {
  Sample Code = inFunction(R"(
	var n int
	_ = (*C.long)(unsafe.Pointer(&n)) // want cgo-cast-mismatch: little-endian (on windows/amd64)
)");
  Code.Targets = {"linux/amd64", "linux/386", "windows/amd64"};
  check(Code);
  Code = inFunction("var n int\n_ = (*C.int)(unsafe.Pointer(&n)) // want cgo-cast-mismatch: on a "
                    "big-endian target those are its high bytes (on linux/s390x)");
  Code.Targets = {"linux/s390x", "linux/arm"};
  check(Code);
}

TEST(CastMismatch, FindsAnAddressTooMany) {
  check(inFunction(R"(
	s := []C.int{1}
	_ = (*C.struct_track)(unsafe.Pointer(&t)) // want cgo-cast-mismatch: it leads to the pointer and not to what that points to
	_ = (*C.int)(unsafe.Pointer(&s)) // want cgo-cast-mismatch: the slice's header and not to its elements
	_ = (*C.uintptr_t)(unsafe.Pointer(&t))
	_ = (*C.char)(unsafe.Pointer(&t))
	_ = (*C.window)(unsafe.Pointer(&t))
)"));
}

TEST(CastMismatch, FindsAllocationsThatAreTooSmall) {
  check(inFunction(R"(
	var room [8]byte
	made := make([]byte, 12)
	size := C.size_t(4)
	block := C.calloc(2, size)
	_ = (*C.struct_track)(unsafe.Pointer(&room[0])) // want cgo-cast-mismatch: an allocation of 8 bytes is used as 'C.struct_track' (16 bytes)
	_ = (*C.struct_track)(unsafe.Pointer(&made[0])) // want cgo-cast-mismatch: of 12 bytes
	_ = (*C.struct_track)(block) // want cgo-cast-mismatch: of 8 bytes
	_ = (*C.struct_vec)(unsafe.Pointer(&made[0]))
	_ = (*C.struct_text)(C.malloc(9))
	_ = (*[1 << 20]C.struct_vec)(C.malloc(24))
	_ = (*C.struct_track)(C.malloc(1))
	grown := make([]byte, 2)
	grown = append(grown, room[:]...)
	_ = (*C.struct_track)(unsafe.Pointer(&grown[0]))
)"));
}

TEST(CastMismatch, FollowsVariablesHelpersAndSliceHeaders) {
  const Checked Result = check(inFunction(R"(
	var n int
	var right int32
	p := unsafe.Pointer(&n)
	_ = (*C.int)(p) // want cgo-cast-mismatch
	fill(unsafe.Pointer(&n))
	fill(unsafe.Pointer(&right))
	either(unsafe.Pointer(&n), true)
	either(unsafe.Pointer(&right), false)
)",
                                          R"(import "reflect"

func fill(p unsafe.Pointer) { _ = (*C.int)(p) } // want cgo-cast-mismatch

func either(p unsafe.Pointer, wide bool) {
	if wide {
		_ = (*C.longlong)(p)
	} else {
		_ = (*C.int)(p)
	}
}

func Rows() (rows []int) {
	header := (*reflect.SliceHeader)(unsafe.Pointer(&rows)) // want cgo-cast-mismatch: every element
	header.Data = uintptr(unsafe.Pointer(C.rows()))
	return rows
}
)"));
  EXPECT_THAT(Result.notes(), Contains("the address comes from here"));
}

TEST(CastMismatch, LeavesWhatIsDeliberate) {
  check(inFunction(R"(
	var h C.struct_halves
	var words [2]uint32
	var any uint64
	var own int
	room := make([]uint64, 4)
	_ = *(*byte)(unsafe.Pointer(&t.rate))
	_ = *(*uint64)(unsafe.Pointer(&t.gain))
	_ = *(*uint64)(unsafe.Pointer(&h.size_lo))
	_ = *(*C.uint64_t)(unsafe.Pointer(&words))
	_ = (*C.struct_pair)(unsafe.Pointer(&room[0]))
	*(*C.int)(unsafe.Pointer(&any)) = 1
	*(*C.double)(unsafe.Pointer(&any)) = 1
	_ = (*int32)(unsafe.Pointer(&own))
)"));
}

TEST(CastMismatch, AReadBecomesAConversion) {
  Sample Code = inFunction(
      "\t_ = *(*int)(unsafe.Pointer(C.rows())) + // want "
      "cgo-cast-mismatch\n\t\t*(*int)(unsafe.Pointer(&t.rate)) // want cgo-cast-mismatch");
  EXPECT_THAT(check(Code).Fixed.at("s.go"), HasSubstr("(C.rows())) +\n\t\tint(t.rate)"));
  Code.AdoptsUnsafe = true;
  EXPECT_THAT(check(Code).Fixed.at("s.go"), HasSubstr("_ = int(*C.rows()) +\n\t\tint(t.rate)"));
}

TEST(CastMismatch, AConversionIsSafeOnlyForATooWideReadThatKeepsItsSign) {
  const std::string Variables = "var n C.int\nvar u C.uint\nvar f C.float\nvar d C.double\n"
                                "var row [4]C.int\nvar pen C.struct_pen\n";
  for (const auto &[Read, Grade] : FileTexts{{"int)(unsafe.Pointer(&n", "safe"},
                                             {"uint)(unsafe.Pointer(&u", "safe"},
                                             {"int64)(unsafe.Pointer(&u", "safe"},
                                             {"float64)(unsafe.Pointer(&f", "safe"},
                                             {"uint64)(unsafe.Pointer(&n", "unsafe"},
                                             {"int16)(unsafe.Pointer(&n", "unsafe"},
                                             {"float32)(unsafe.Pointer(&d", "unsafe"},
                                             {"int)(unsafe.Pointer(&row[1]", "unsafe"},
                                             {"int)(unsafe.Pointer(&pen.argb", "unsafe"}}) {
    Sample Code = inFunction("_ = *(*" + Read + ")) // want cgo-cast-mismatch", Variables);
    Code.C += "struct pen { int argb; double width; };\n";
    EXPECT_EQ(check(Code).Findings.at(0).Fix, Grade) << Read;
  }
}

TEST(CastMismatch, TheLastUseOfUnsafeTakesItsImportAlong) {
  const std::string Read =
      "\nfunc F(n C.int) int { return *(*int)(unsafe.Pointer(&n)) } // want cgo-cast-mismatch\n";
  for (const auto &[Before, After] :
       FileTexts{{"\nimport \"unsafe\"\n", ""},
                 {"\nimport (\n\t\"unsafe\"\n)\n", ""},
                 {"\nimport (\n\t_ \"sync/atomic\"\n\t\"unsafe\"\n)\n",
                  "\nimport (\n\t_ \"sync/atomic\"\n)\n"},
                 {"\nimport (\n\t\"unsafe\"\n\n\t_ \"sync/atomic\"\n)\n",
                  "\nimport (\n\t_ \"sync/atomic\"\n)\n"},
                 {"\nimport \"unsafe\" // why\n", "\nimport _ \"unsafe\" // why\n"}}) {
    const std::string Head = "package m\n\nimport \"C\"\n";
    EXPECT_EQ(check({"", "", {{"a.go", Head + Before + Read}}}).Fixed.at("a.go"),
              Head + After + "\nfunc F(n C.int) int { return int(n) }\n");
  }
}

TEST(CastMismatch, UnsafeMayBeImportedUnderAnotherName) {
  const std::string Head = "package m\n\nimport \"C\"\n";
  const std::string Read =
      "\nfunc F(n C.int) int { return *(*int)(u.Pointer(&n)) } // want cgo-cast-mismatch\n";
  for (const auto &[Before, After] :
       FileTexts{{"\nimport u \"unsafe\"\n", ""},
                 {"\nimport (\n\tu \"unsafe\"\n)\n", ""},
                 {"\nimport u \"unsafe\" // why\n", "\nimport _ \"unsafe\" // why\n"}})
    EXPECT_EQ(check({"", "", {{"a.go", Head + Before + Read}}}).Fixed.at("a.go"),
              Head + After + "\nfunc F(n C.int) int { return int(n) }\n");
}

TEST(CastMismatch, AReadOfWhatMayBeTwoFieldsIsNotSafelyFixed) {
  const Checked Result =
      check(inFunction("_ = *(*uint64)(unsafe.Pointer(&t.channels)) // want cgo-cast-mismatch"));
  EXPECT_THAT(Result.notes(),
              ElementsAre("the fix is unsafe: the bytes that follow may be meant too"));
}

TEST(CastMismatch, OutParametersGetTemporaries) {
  Sample Code = inFunction(
      "\tvar w, h int\n\tC.get(\n\t\t(*C.int)(unsafe.Pointer(&w)), // want cgo-cast-mismatch\n"
      "\t\t(*C.int)(unsafe.Pointer(&h)), // want cgo-cast-mismatch\n\t)");
  EXPECT_THAT(
      check(Code).notes(),
      Contains("the fix is unsafe: C may keep this address, or take it for the first of several"));
  Code.AdoptsUnsafe = true;
  EXPECT_THAT(
      check(Code).Fixed.at("s.go"),
      HasSubstr("\tcW := C.int(w)\n\tcH := C.int(h)\n\tC.get(\n\t\t&cW,\n\t\t&cH,\n\t)\n\tw = "
                "int(cW)\n\th = int(cH)\n"));
}

TEST(CastMismatch, NoFixWhereItWouldNotBeExact) {
  Sample Code = inFunction(R"(
	var n int
	defer C.get((*C.int)(unsafe.Pointer(&n)), nil) // want cgo-cast-mismatch
	C.get((*C.int)(unsafe.Pointer(&n)), C.rows()) // want cgo-cast-mismatch
	*(*int)(unsafe.Pointer(&t.rate)) = 1 // want cgo-cast-mismatch
	_ = *(*int)(unsafe.Pointer( /* why */ &t.rate)) // want cgo-cast-mismatch
)");
  Code.AdoptsUnsafe = true;
  Code.Files["made.go"] =
      "// Code generated by a tool. DO NOT EDIT.\n\npackage m\n\nimport \"C\"\nimport "
      "\"unsafe\"\n\n"
      "func G(p *C.int) int { return *(*int)(unsafe.Pointer(p)) } // want cgo-cast-mismatch\n";
  EXPECT_THAT(check(Code).Fixed, IsEmpty());
}

} // namespace
} // namespace cgotidy::test
