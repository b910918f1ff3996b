// cgo-cast-mismatch, for pointers, headers, unions and `void *`.

#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Header = R"(
#include <string.h>
struct track { int channels, rate; double gain; };
struct node { struct node *next; int value; };
struct view { void *data; size_t length; };
struct row { long a, b, c; };
union value { int64_t number; double real; struct track *track; char reserved[16]; };
union event { int kind; struct track track; };
union room { int64_t number; char raw[16]; };
void send(const void *data, size_t length);
void each(void *cookie);
static inline void get_int(void *out) { *(int *)out = 1; }
static inline void get_any(int wide, void *out) { if (wide) *(long *)out = 1; else *(int *)out = 1; }
static inline size_t length_of(void *slice) { return ((struct view *)slice)->length; }
)";

Checked checkBody(const std::string &Body, const std::string &More = "") {
  Sample Code{Header,
              More + "\nfunc F(t *C.struct_track, data []byte, text string, row *[4]int64) {\n" +
                  Body + "\n}"};
  Code.Checks = "-*,cgo-cast-mismatch";
  return check(Code);
}

TEST(CastIndirection, FindsAHeaderThatGoesToAVoidPointer) {
  checkBody(R"(
	C.send(unsafe.Pointer(&data), C.size_t(len(data))) // want cgo-cast-mismatch: the address of a '[]byte' (24 bytes) is given to C as a 'void *'
	C.send(unsafe.Pointer(&text), C.size_t(len(text))) // want cgo-cast-mismatch: the string's header
	_ = C.GoBytes(unsafe.Pointer(&data), 4) // want cgo-cast-mismatch
	C.memset(unsafe.Pointer(&data), 0, 4) // want cgo-cast-mismatch
	send(unsafe.Pointer(&data)) // want cgo-cast-mismatch
	send(unsafe.Pointer(&data)) // want cgo-cast-mismatch
	send(unsafe.Pointer(&data[0]))
	_ = C.struct_view{data: unsafe.Pointer(&data)} // want cgo-cast-mismatch
)",
            "func send(p unsafe.Pointer) { C.send(p, 1) }");
}

TEST(CastIndirection, LeavesAHeaderThatIsTakenForOne) {
  checkBody(R"(
	var found []int
	C.each(unsafe.Pointer(&found))
	var tracks []*C.struct_track
	C.each(unsafe.Pointer(&tracks))
	C.length_of(unsafe.Pointer(&data))
	_ = (*C.struct_view)(unsafe.Pointer(&data))
	_ = *(**C.char)(unsafe.Pointer(&data))
	_ = (*[3]C.size_t)(unsafe.Pointer(&data))
	var rows []C.struct_row
	_ = (*struct{ data unsafe.Pointer; len, cap int })(unsafe.Pointer(&rows))
)",
            "func Visit(cookie unsafe.Pointer) { *(*[]int)(cookie) = nil }\n"
            "func Clear(cookie unsafe.Pointer) { *(*[]*int)(cookie) = nil }");
}

TEST(CastIndirection, FindsHeadersAndPointersOfAnyElement) {
  checkBody(R"(
	var tracks []C.struct_track
	var views []C.struct_view
	var names []*C.char
	var words []string
	var short *Short
	_ = (*C.struct_track)(unsafe.Pointer(&tracks)) // want cgo-cast-mismatch: the slice's header
	_ = (*C.struct_view)(unsafe.Pointer(&views)) // want cgo-cast-mismatch: the slice's header
	_ = (**C.char)(unsafe.Pointer(&names)) // want cgo-cast-mismatch: the slice's header
	_ = (*C.char)(unsafe.Pointer(&text)) // want cgo-cast-mismatch: the string's header
	_ = (**C.char)(unsafe.Pointer(&words[0])) // want cgo-cast-mismatch: every element after the first
	_ = (*C.struct_track)(unsafe.Pointer(&short)) // want cgo-cast-mismatch: it leads to the pointer
	_ = (**C.struct_track)(unsafe.Pointer(t)) // want cgo-cast-mismatch: the memory holds the value itself
	first := &data[0]
	_ = (*C.uchar)(unsafe.Pointer(&first)) // want cgo-cast-mismatch: it leads to the pointer
	var node *C.struct_node
	_ = *(**C.struct_node)(unsafe.Pointer(node))
	_ = (*C.struct_node)(unsafe.Pointer(&node.next))
)",
            "type Short struct{ Channels, Rate int32 }");
}

TEST(CastIndirection, ReachesAnArrayThroughAPointerToIt) {
  checkBody(R"(
	_ = (*C.int)(unsafe.Pointer(row)) // want cgo-cast-mismatch: every element after the first
	_ = (*C.int)(unsafe.Pointer(&row[0])) // want cgo-cast-mismatch: every element after the first
	_ = (*C.int)(unsafe.Pointer(&(*row)[0])) // want cgo-cast-mismatch: every element after the first
	held := row
	_ = (*C.int64_t)(unsafe.Pointer(&held)) // want cgo-cast-mismatch: it leads to the pointer
	right := row
	_ = (*C.int64_t)(unsafe.Pointer(right))
	room := new([8]byte)
	_ = (*C.struct_track)(unsafe.Pointer(room)) // want cgo-cast-mismatch: an allocation of 8 bytes
	_ = (*C.struct_track)(unsafe.Pointer(&room[0])) // want cgo-cast-mismatch: an allocation of 8 bytes
	_ = *(*[4]C.int)(unsafe.Pointer(new([2]int32))) // want cgo-cast-mismatch: the next 8 bytes
)");
}

TEST(CastIndirection, LooksBehindThePointersInAMirror) {
  Sample Code{"struct mesh { float *points; int *rows; short *marks; double (*matrix)[4]; };", R"(
type Mesh struct {
	Points *float64 // want cgo-cast-mismatch: behind field 'Points' of 'Mesh', 'C.float' (4 bytes) is used as 'float64'
	Rows   *[1 << 20]int // want cgo-cast-mismatch: every element after the first
	Marks  *byte
	Matrix *[4]float64
}

var _ = (*C.struct_mesh)(unsafe.Pointer(&Mesh{}))
)"};
  check(Code);
}

TEST(CastIndirection, FollowsTheDataOfASliceHeader) {
  checkBody(R"(
	var wide []int
	var narrow []int32
	header := (*reflect.SliceHeader)(unsafe.Pointer(&wide))
	_ = (*C.int)(unsafe.Pointer(header.Data)) // want cgo-cast-mismatch: every element after the first
	_ = (*C.char)(unsafe.Pointer(&header.Data)) // want cgo-cast-mismatch: it leads to the pointer
	_ = C.GoBytes(unsafe.Pointer(&header.Data), C.int(header.Len)) // want cgo-cast-mismatch: it leads to the pointer
	_ = (*C.int)((*ownHeader)(unsafe.Pointer(&wide)).data) // want cgo-cast-mismatch: every element after the first
	_ = (*C.int)(unsafe.Pointer((*reflect.SliceHeader)(unsafe.Pointer(&narrow)).Data))
)",
            R"(import "reflect"

type ownHeader struct {
	data unsafe.Pointer
	len, cap int
}

func Rows(p *C.int) []int {
	header := ownHeader{unsafe.Pointer(p), 1, 1}
	return *(*[]int)(unsafe.Pointer(&header)) // want cgo-cast-mismatch: every element after the first
}
)");
}

TEST(CastIndirection, FindsAUnionThatIsReadAsNoMember) {
  checkBody(R"(
	var value C.union_value
	var event C.union_event
	var room C.union_room
	_ = *(*C.int)(unsafe.Pointer(&value)) // want cgo-cast-mismatch: 'union value' (16 bytes) is used as 'C.int' (4 bytes): this is wrong here, since none of its members is such a number
	_ = *(*float32)(unsafe.Pointer(&value[0])) // want cgo-cast-mismatch: none of its members
	_ = *(**C.struct_track)(unsafe.Pointer(&event)) // want cgo-cast-mismatch: it holds that struct itself
	_ = (*C.struct_track)(unsafe.Pointer(&value)) // want cgo-cast-mismatch: it holds a pointer
	_ = *(*uint64)(unsafe.Pointer(&value))
	_ = *(*float64)(unsafe.Pointer(&value))
	_ = *(**C.struct_track)(unsafe.Pointer(&value))
	_ = *(*C.int)(unsafe.Pointer(&value[4]))
	_ = *(*byte)(unsafe.Pointer(&value))
	_ = (*C.struct_track)(unsafe.Pointer(&event))
	_ = *(*C.short)(unsafe.Pointer(&room))
)");
}

TEST(CastIndirection, FollowsAVoidPointerToItsOneCastInC) {
  const Checked Result = checkBody(R"(
	var n int
	var right C.int
	C.get_int(unsafe.Pointer(&n)) // want cgo-cast-mismatch: 'int' (8 bytes) is used as 'C.int' (4 bytes)
	C.get_int(unsafe.Pointer(&right))
	C.get_any(1, unsafe.Pointer(&n))
)");
  EXPECT_THAT(Result.notes(), Contains("C gives the 'void *' its type here"));
}

TEST(CastIndirection, ANumberStandsForAStructsFirstField) {
  checkBody(R"(
	_ = (*C.float)(unsafe.Pointer(t)) // want cgo-cast-mismatch: at the start of 'C.struct_track', 'C.int' (4 bytes)
	var first, both C.struct_track
	_ = (*C.int)(unsafe.Pointer(&first))
	_ = *(*uint64)(unsafe.Pointer(&both))
)");
}

} // namespace
} // namespace cgotidy::test
