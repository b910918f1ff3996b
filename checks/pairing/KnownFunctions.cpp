#include "checks/pairing/KnownFunctions.h"

#include "llvm/ADT/StringExtras.h"

namespace cgotidy {

namespace {

/// Names, separated by spaces. One that ends in `*` is a prefix. The first row that matches holds.
struct Row {
  Effect Does;
  llvm::StringRef Names;
};

constexpr Row InC[] = {
    {Effect::CountsBytes, "memset bzero explicit_bzero memcpy memmove memcmp __builtin_mem*"},
    {Effect::Harmless,
     "malloc calloc realloc reallocarray aligned_alloc posix_memalign memalign alloca free qsort "
     "qsort_r bsearch printf fprintf dprintf sprintf snprintf munmap mlock munlock offsetof "
     "pthread_create pthread_join operator* __builtin_* __atomic_* __sync_*"},
    {Effect::Transfers,
     "read write pread pwrite pread64 pwrite64 fread fwrite fread_unlocked fwrite_unlocked send "
     "recv sendto recvfrom ioctl setsockopt getsockopt fcntl syscall mmap mmap64 shmat msgsnd "
     "msgrcv ReadFile WriteFile DeviceIoControl MapViewOfFile GoBytes CBytes gzread gzwrite "
     "iov_base msg_control aio_buf"},
    {Effect::Loads, "dlopen dlmopen dlsym dlvsym LoadLibrary* GetProcAddress"},
};

constexpr Row InGo[] = {
    {Effect::WalksFields, "encoding/binary.* encoding/asn1.* reflect.Field reflect.FieldByIndex*"},
    {Effect::ListsKeys, "encoding/json.* encoding/xml.*"},
    {Effect::Transfers, "syscall.* golang.org/x/sys/* github.com/ebitengine/purego.*"},
    {Effect::Prints, "fmt.Print* fmt.Errorf log.* log/slog.*"},
    {Effect::Harmless,
     "unsafe.* runtime.* runtime/cgo.* sync.* sync/atomic.* context.* container/* sort.* slices.* "
     "maps.* cmp.* iter.* unique.* weak.* errors.* encoding/gob.* testing.* "
     "golang.org/x/exp/slices.* golang.org/x/exp/maps.* github.com/stretchr/testify/* "
     "github.com/google/go-cmp/cmp.Diff github.com/google/go-cmp/cmp.Equal "
     "reflect.DeepEqual reflect.ValueOf reflect.TypeOf reflect.TypeFor reflect.Indirect "
     "reflect.New reflect.Zero reflect.Elem reflect.Index reflect.Len reflect.Kind reflect.Type "
     "reflect.Name reflect.String reflect.Size reflect.NumField reflect.FieldByName reflect.Is* "
     "reflect.Can* reflect.Addr reflect.Interface reflect.Pointer reflect.Unsafe* reflect.Set"},
};

Effect lookUp(llvm::ArrayRef<Row> Table, llvm::StringRef Function) {
  for (const Row &Next : Table)
    for (llvm::StringRef Name : llvm::split(Next.Names, ' '))
      if (Name.consume_back("*") ? Function.starts_with(Name) : Function == Name)
        return Next.Does;
  return Effect::Unknown;
}

} // namespace

Effect effectOfC(llvm::StringRef Function) { return lookUp(InC, Function); }

Effect effectOf(const FlowEnd &Slot) {
  return Slot.Scope == CarrierScope::ForeignGo ? lookUp(InGo, Slot.Symbol) : effectOfC(Slot.Symbol);
}

} // namespace cgotidy
