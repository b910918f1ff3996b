// cgo-cast-mismatch, where a number of bytes says what memory is taken for.

#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string Header = R"(
#include <stdlib.h>
#include <string.h>
struct track { int channels, rate; double gain; };
struct vec { float x, y, z; };
struct head { uint32_t kind, words; };
struct entry { struct head head; double weight; };
struct text { size_t length; char bytes[]; };
struct shelf { long id, count; char **labels; };
void upload(int target, size_t size, const void *data);
void convert(const void *from, double *to, size_t size);
void acquire(void *out, size_t size);
void *lib_malloc(size_t size);
)";

void checkBody(const std::string &Body, const std::string &More = "") {
  Sample Code{Header, More +
                          "\nfunc F(t *C.struct_track, ints *C.int, names **C.char, p "
                          "unsafe.Pointer, n int) {\n" +
                          Body + "\n}"};
  Code.Checks = "-*,cgo-cast-mismatch";
  check(Code);
}

TEST(CastArithmetic, FindsAStrideOfAnotherSize) {
  checkBody(R"(
	var shelf *C.struct_shelf
	_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(t), uintptr(n)*unsafe.Sizeof(t))) // want cgo-cast-mismatch: an array of 'C.struct_track' (16 bytes) is stepped through by the size of '*C.struct_track' (8 bytes)
	_ = (**C.char)(unsafe.Pointer(uintptr(unsafe.Pointer(shelf.labels)) + unsafe.Sizeof(*shelf)*uintptr(n))) // want cgo-cast-mismatch: the size of 'C.struct_shelf'
	_ = (*C.int)(unsafe.Add(unsafe.Pointer(ints), n*C.sizeof_long)) // want cgo-cast-mismatch: the size of 'C.long'
	_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(t), uintptr(n)*vecSize)) // want cgo-cast-mismatch: 'C.struct_vec'
	_ = (*C.struct_track)(unsafe.Add(p, uintptr(n)*unsafe.Sizeof(t))) // want cgo-cast-mismatch
	_ = (*C.char)(unsafe.Add(unsafe.Pointer(*names), uintptr(n)*unsafe.Sizeof(*names))) // want cgo-cast-mismatch
	t = (*C.struct_track)(unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(t))) // want cgo-cast-mismatch
	base, size := uintptr(unsafe.Pointer(ints)), unsafe.Sizeof(n)
	for i := 0; i < n; i++ {
		_ = *(*C.int)(unsafe.Pointer(base + uintptr(i)*size)) // want cgo-cast-mismatch: the size of 'int'
		_ = *(*C.int)(unsafe.Pointer(base + uintptr(i))) // want cgo-cast-mismatch: by 1 byte
		_ = *(*C.int)(unsafe.Pointer(base + uintptr(i*8))) // want cgo-cast-mismatch: by 8 bytes
		_ = *(**C.char)(unsafe.Add(unsafe.Pointer(names), i<<2)) // want cgo-cast-mismatch: by 4 bytes
	}
)",
            "var vecSize = unsafe.Sizeof(C.struct_vec{})");
}

TEST(CastArithmetic, FollowsAnAddressThatALoopMovesOn) {
  checkBody(R"(
	wrong, right, offset := uintptr(unsafe.Pointer(t)), unsafe.Pointer(t), uintptr(0)
	for i := 0; i < n; i++ {
		_ = (*C.struct_track)(unsafe.Pointer(wrong)) // want cgo-cast-mismatch: stepped through
		_ = (*C.struct_track)(right)
		_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(t), offset)) // want cgo-cast-mismatch: stepped through
		wrong += unsafe.Sizeof(wrong)
		right = unsafe.Add(right, C.sizeof_struct_track)
		offset += unsafe.Sizeof(t)
	}
	for i := 0; i < n; i++ {
		head := (*C.struct_head)(p)
		p = unsafe.Add(p, C.sizeof_struct_head)
		_ = (*C.struct_track)(p)
		p = unsafe.Add(p, head.words)
	}
)");
}

TEST(CastArithmetic, LeavesStridesThatHaveAMeaning) {
  checkBody(R"(
	var head *C.struct_head
	var samples *C.float
	_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(t), uintptr(n)*unsafe.Sizeof(*t)))
	_ = (**C.char)(unsafe.Add(unsafe.Pointer(names), uintptr(n)*unsafe.Sizeof(names)))
	_ = (*C.double)(unsafe.Add(unsafe.Pointer(&t.gain), n*C.sizeof_struct_track))
	_ = (*C.double)(unsafe.Add(unsafe.Pointer(t), uintptr(n*C.sizeof_struct_track)+unsafe.Offsetof(t.gain)))
	_ = (*C.int)(unsafe.Add(unsafe.Pointer(t), n*C.sizeof_struct_track))
	_ = (*C.struct_head)(unsafe.Add(unsafe.Pointer(head), n*C.sizeof_struct_entry))
	_ = (*C.struct_head)(unsafe.Add(unsafe.Pointer(head), head.words*C.sizeof_uint32_t))
	_ = (*C.struct_head)(unsafe.Add(unsafe.Pointer(head), head.words*4))
	_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(head), C.sizeof_struct_head))
	_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(head), C.sizeof_struct_head+n*C.sizeof_struct_track))
	_ = (*C.float)(unsafe.Add(unsafe.Pointer(samples), n*C.sizeof_struct_vec))
	_ = (*C.float)(unsafe.Add(unsafe.Pointer(samples), n*8))
	_ = (*C.int)(unsafe.Add(unsafe.Pointer(ints), n))
	_ = (*C.int)(unsafe.Add(p, n*C.sizeof_struct_track))
	for i := 0; i < n; i++ {
		_ = *(*C.int)(unsafe.Add(p, i*2*C.sizeof_long))
	}
)");
}

TEST(CastArithmetic, AnAddressKeepsItsTypeFromElementToElement) {
  checkBody(R"(
	_ = *(*int)(unsafe.Add(unsafe.Pointer(ints), n*C.sizeof_int)) // want cgo-cast-mismatch: the next 4 bytes
	_ = *(*C.long)(unsafe.Add(unsafe.Pointer(ints), n*C.sizeof_long)) // want cgo-cast-mismatch: every element after the first
	_ = *(**C.struct_track)(unsafe.Add(unsafe.Pointer(t), n*C.sizeof_struct_track)) // want cgo-cast-mismatch: the memory holds the value itself
	tracks := &t
	_ = (*C.struct_track)(unsafe.Add(unsafe.Pointer(tracks), uintptr(n)*unsafe.Sizeof(t))) // want cgo-cast-mismatch: it leads to the pointer
	_ = *(*uint32)(unsafe.Add(unsafe.Pointer(ints), n*C.sizeof_int))
)");
}

TEST(CastArithmetic, FindsACountOfBytesForOtherElements) {
  checkBody(R"(
	reals, raw := make([]float64, n), make([]byte, n)
	var one C.struct_vec
	var room [8]byte
	C.memcpy(unsafe.Pointer(&reals[0]), p, C.size_t(n*4)) // want cgo-cast-mismatch: 'memcpy' is given 4 bytes for each 'float64' (8 bytes): this is wrong here, since it covers only a part
	C.memcpy(p, unsafe.Pointer(&reals[0]), C.size_t(len(reals))) // want cgo-cast-mismatch: 1 byte for each
	C.memset(unsafe.Pointer(t), 0, C.size_t(unsafe.Sizeof(t))) // want cgo-cast-mismatch: the size of '*C.struct_track'
	C.memcpy(unsafe.Pointer(&raw[0]), p, C.size_t(unsafe.Sizeof(raw))) // want cgo-cast-mismatch: the slice's header
	C.memcpy(unsafe.Pointer(&room[0]), p, 16) // want cgo-cast-mismatch: the next 8 bytes
	_ = C.GoBytes(unsafe.Pointer(ints), C.int(n*C.sizeof_long)) // want cgo-cast-mismatch: it runs past the end
	_ = C.GoBytes(unsafe.Pointer(t), C.int(n*12)) // want cgo-cast-mismatch: 12 bytes for each 'C.struct_track'
	_ = C.GoBytes(unsafe.Pointer(ints), C.int(n*8)) // want cgo-cast-mismatch: 8 bytes for each 'C.int'
	_ = C.GoBytes(unsafe.Pointer(&one), C.sizeof_struct_track) // want cgo-cast-mismatch: the next 4 bytes
	C.upload(0, C.size_t(len(reals)*C.sizeof_float), unsafe.Pointer(&reals[0])) // want cgo-cast-mismatch: 'upload'
	C.upload(0, C.size_t(unsafe.Sizeof(t)), unsafe.Pointer(t)) // want cgo-cast-mismatch: 'upload'
	_ = unsafe.Slice((*byte)(unsafe.Pointer(t)), unsafe.Sizeof(t)) // want cgo-cast-mismatch: 'unsafe.Slice'
	_ = unsafe.Slice((*byte)(unsafe.Pointer(t)), unsafe.Sizeof(*t))
)",
            R"(
func Upload[T any](data []T) {
	C.upload(0, C.size_t(len(data)*int(unsafe.Sizeof(data))), unsafe.Pointer(&data[0])) // want cgo-cast-mismatch: the slice's header
	C.upload(0, C.size_t(len(data)*int(unsafe.Sizeof(data[0]))), unsafe.Pointer(&data[0]))
}
)");
}

TEST(CastArithmetic, LeavesCountsThatMayBeRight) {
  checkBody(R"(
	vecs, floats, raw := make([]C.struct_vec, n), make([]float32, 3*n), make([]byte, n)
	var head *C.struct_head
	C.memcpy(unsafe.Pointer(&vecs[0]), p, C.size_t(n*12))
	C.memcpy(unsafe.Pointer(&vecs[0]), unsafe.Pointer(&floats[0]), C.size_t(len(floats)*4))
	C.memcpy(unsafe.Pointer(&floats[0]), p, C.size_t(n*C.sizeof_struct_vec))
	C.memcpy(unsafe.Pointer(&raw[0]), unsafe.Pointer(ints), C.size_t(n))
	C.memcpy(unsafe.Pointer(&raw[0]), unsafe.Pointer(&t), C.size_t(unsafe.Sizeof(t)))
	C.memcpy(unsafe.Pointer(&t.channels), p, 8)
	_ = C.GoBytes(unsafe.Pointer(ints), C.int(n))
	_ = C.GoBytes(unsafe.Pointer(head), C.sizeof_struct_entry)
	_ = C.GoBytes(unsafe.Pointer(*names), C.int(n*4))
	C.upload(0, C.size_t(len(floats)), unsafe.Pointer(&floats[0]))
	var out *C.double
	C.convert(unsafe.Pointer(&floats[0]), out, C.size_t(len(floats)*C.sizeof_double))
)");
}

TEST(CastArithmetic, FindsAnAllocationThatGoesByASmallerSize) {
  checkBody(R"(
	words, raw, reals := []string{}, []byte{}, []float64{}
	_ = (*C.struct_track)(C.malloc(C.size_t(n) * C.size_t(unsafe.Sizeof(t)))) // want cgo-cast-mismatch: 'malloc' is asked for the size of '*C.struct_track' (8 bytes) for each 'C.struct_track' (16 bytes)
	_ = (*C.struct_track)(C.lib_malloc(C.sizeof_struct_vec)) // want cgo-cast-mismatch: 'lib_malloc'
	_ = (**C.char)(C.malloc(C.size_t(len(words)))) // want cgo-cast-mismatch: 1 byte for each
	block := C.calloc(C.size_t(n), 4)
	_ = unsafe.Slice((*C.double)(block), n) // want cgo-cast-mismatch: 4 bytes for each
	room := C.malloc(C.size_t(len(reals) * C.sizeof_float))
	C.memcpy(room, unsafe.Pointer(&reals[0]), C.size_t(len(reals)*8)) // want cgo-cast-mismatch: too small

	_ = (*C.int)(C.malloc(C.size_t(n) * C.size_t(unsafe.Sizeof(p))))
	_ = (*C.int)(C.malloc(C.size_t(n * 2)))
	_ = (*C.int)(C.malloc(C.size_t(len(raw))))
	_ = (*C.struct_vec)(C.malloc(C.size_t(n * 3 * C.sizeof_float)))
	_ = (*C.struct_text)(C.malloc(C.size_t(n * C.sizeof_int)))
	_ = (*C.struct_track)(C.malloc(C.size_t(C.sizeof_struct_head + n*C.sizeof_int)))
)");
}

TEST(CastArithmetic, ACountShowsThatAPointersOwnAddressIsNotMeant) {
  checkBody(R"(
	_ = C.GoBytes(unsafe.Pointer(&ints), C.int(n)) // want cgo-cast-mismatch: the address of a '*C.int' (8 bytes) is given to 'GoBytes'
	_ = C.GoBytes(unsafe.Pointer(&p), C.int(n)) // want cgo-cast-mismatch: not to what that points to
	C.upload(0, C.sizeof_struct_track, unsafe.Pointer(&t)) // want cgo-cast-mismatch: 'upload'
	C.free(unsafe.Pointer(&names)) // want cgo-cast-mismatch: 'free'
	C.upload(0, C.size_t(unsafe.Sizeof(t)), unsafe.Pointer(&t))
	var fresh *C.struct_track
	C.acquire(unsafe.Pointer(&fresh), C.sizeof_struct_track)
)");
}

} // namespace
} // namespace cgotidy::test
