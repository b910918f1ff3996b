#include "checks/facts/KnownFunctions.h"

#include <deque>

namespace cgotidy {

namespace {

/// Functions that behave alike. Names is separated by spaces, and Prefix goes before each name. A
/// `*` stands for any text. It may make a use harmless only for a family of the compiler's
/// built-ins, since nobody can check all the other functions that it matches.
struct Row {
  Effect OnStructs;
  std::initializer_list<unsigned> Roles;
  StringRef Prefix;
  StringRef Names;
};

class Table {
public:
  Table(std::initializer_list<Row> Rows) {
    for (const Row &Next : Rows) {
      const KnownFunction *Function =
          &Functions.emplace_back(KnownFunction{Next.OnStructs, Next.Roles});
      for (const StringRef Name : llvm::split(Next.Names, ' '))
        if (const auto [Start, End] = Name.split('*'); Name.contains('*'))
          Patterns.push_back({Function, (Next.Prefix + Start).str(), End});
        else
          ByName[(Next.Prefix + Name).str()] = Function;
    }
  }

  const KnownFunction &lookUp(StringRef Name) const {
    if (const KnownFunction *Function = ByName.lookup(Name))
      return *Function;
    for (const auto &[Function, Start, End] : Patterns)
      if (Name.starts_with(Start) && Name.ends_with(End))
        return *Function;
    return Functions.front();
  }

  const StringMap<const KnownFunction *> &all() const { return ByName; }

private:
  struct Pattern {
    const KnownFunction *Function;
    std::string Start;
    StringRef End;
  };
  std::deque<KnownFunction> Functions{1};
  StringMap<const KnownFunction *> ByName;
  std::vector<Pattern> Patterns;
};

struct KnownTables : Role {
  const Table InC = {
      {Effect::CopiesBytes,
       {Bytes | Returned, Bytes, Count},
       "",
       "memcpy memmove mempcpy memcpy_inline"},
      {Effect::ComparesBytes, {Bytes, Bytes, Count}, "", "memcmp bcmp"},
      {Effect::SetsBytes, {Bytes | Returned, 0, Count}, "", "memset"},
      {Effect::SetsBytes, {Bytes, Count}, "", "bzero explicit_bzero"},
      {Effect::Unknown, {Bytes, 0, Count}, "", "memchr memrchr"},
      {Effect::Frees, {Freed}, "", "free"},
      {Effect::Frees, {Freed, Count}, "operator ", "delete delete[]"},
      {Effect::Allocates, {Count}, "", "malloc calloc alloca"},
      {Effect::Allocates, {Count, Returned}, "operator ", "new new[]"},
      {Effect::Allocates, {Freed | Returned, Count}, "", "realloc reallocarray"},
      {Effect::Allocates, {0, Count}, "", "aligned_alloc memalign"},
      {Effect::Allocates, {Typed | Filled, 0, Count}, "", "posix_memalign"},
      {Effect::Allocates, {0, 0, Count}, "", "HeapAlloc"},
      {Effect::Allocates, {0, Count}, "", "LocalAlloc GlobalAlloc"},
      {Effect::Allocates, {Count, 0}, "", "_aligned_malloc CoTaskMemAlloc"},
      {Effect::Frees, {0, 0, Freed}, "", "HeapFree"},
      {Effect::Frees, {Freed}, "", "LocalFree GlobalFree _aligned_free CoTaskMemFree"},
      // Glue code for FFmpeg, GLib and SQLite tends to use their allocators for its own structs.
      {Effect::Allocates,
       {Count},
       "",
       "av_malloc av_mallocz av_calloc av_malloc_array g_malloc g_malloc0 g_malloc_n g_malloc0_n "
       "g_slice_alloc g_slice_alloc0 sqlite3_malloc sqlite3_malloc64"},
      {Effect::Frees, {Freed}, "", "av_free g_free sqlite3_free"},
      {Effect::Frees, {Count, Freed}, "", "g_slice_free1"},
      {Effect::Harmless, {Bytes}, "", "av_freep"},
      {Effect::Harmless, {Bytes, Count}, "", "munmap mlock munlock"},
      {Effect::Harmless,
       {Bytes | ToFirst | ToSecond, Count, Count, 0, ToThird},
       "",
       "qsort qsort_r"},
      {Effect::Harmless,
       {Typed | ToFirst, Bytes | ToSecond | Returned, Count, Count, 0},
       "",
       "bsearch"},
      {Effect::Harmless, {Typed, Typed, 0, ToFirst}, "", "pthread_create"},
      {Effect::Harmless, {0, Typed | Filled}, "", "pthread_join"},
      {Effect::Harmless,
       {Printed},
       "",
       "printf fprintf dprintf vprintf vfprintf vdprintf vsyslog syslog puts fputs perror"},
      {Effect::Harmless, {Typed | Returned, 0}, "", "expect launder"},
      {Effect::Harmless, {Returned, 0}, "", "assume_aligned"},
      {Effect::Harmless,
       {Typed},
       "",
       "offsetof prefetch object_size dynamic_object_size constant_p va_start sprintf strlen "
       "strnlen strcmp strncmp strcasecmp strncasecmp strcoll strcpy stpcpy strcat strncat strchr "
       "strrchr strstr strspn strcspn strpbrk strtok strtok_r strdup strndup atoi atol atoll atof "
       "strtol strtoll strtoul strtoull strtod strtof getenv setenv fopen open stat lstat fstat "
       "access unlink time clock_gettime nanosleep localtime localtime_r gmtime gmtime_r mktime "
       "getline getdelim asprintf vasprintf "
       "frexp modf waitpid sem_init sem_wait sem_trywait sem_post sem_destroy"},
      {Effect::Harmless,
       {Typed},
       "pthread_",
       "mutex_init mutex_destroy mutex_lock mutex_trylock mutex_unlock cond_init cond_destroy "
       "cond_wait cond_timedwait cond_signal cond_broadcast rwlock_init rwlock_destroy "
       "rwlock_rdlock rwlock_wrlock rwlock_unlock spin_init spin_destroy spin_lock spin_unlock "
       "once"},
      {Effect::Harmless,
       {Bytes, Count, Typed},
       "",
       "snprintf vsnprintf strftime fgets gethostname getcwd strcpy_s strncpy_s strcat_s "
       "sprintf_s"},
      {Effect::Harmless, {Several}, "", "pipe pipe2 socketpair"},
      {Effect::Unknown, {Several}, "", "execv execve execvp execvpe"},
      {Effect::Harmless, {Bytes, Typed, Count}, "", "strncpy strlcpy strlcat"},
      {Effect::Unknown, {Typed}, "", "scanf fscanf sscanf gettimeofday inet_pton g_object_get"},
      {Effect::Unknown,
       {Typed},
       "",
       "deflateInit_ deflateInit2_ inflateInit_ inflateInit2_ deflate inflate deflateEnd "
       "inflateEnd deflateReset inflateReset"},
      {Effect::Unknown,
       {Typed, 0},
       "",
       "setjmp _setjmp sigsetjmp __sigsetjmp longjmp _longjmp siglongjmp __sync_*"},
      {Effect::Harmless,
       {Typed},
       "",
       "InitializeCriticalSection DeleteCriticalSection EnterCriticalSection LeaveCriticalSection "
       "InitializeSRWLock AcquireSRWLockExclusive ReleaseSRWLockExclusive AcquireSRWLockShared "
       "ReleaseSRWLockShared InitializeConditionVariable WakeConditionVariable "
       "WakeAllConditionVariable SleepConditionVariableCS SleepConditionVariableSRW "
       "InterlockedIncrement InterlockedDecrement"},
      {Effect::Transfers,
       {0, Bytes, Count, 0},
       "",
       "read write pread pwrite pread64 pwrite64 send recv sendto recvfrom gzread gzwrite"},
      {Effect::Transfers,
       {Bytes, Count, Count, 0},
       "",
       "fread fwrite fread_unlocked fwrite_unlocked"},
      {Effect::Transfers, {Bytes, Count}, "", "GoBytes"},
      {Effect::Transfers,
       {0},
       "",
       "ioctl setsockopt getsockopt fcntl syscall mmap mmap64 shmat msgsnd msgrcv ReadFile "
       "WriteFile DeviceIoControl MapViewOfFile CBytes iov_base msg_control aio_buf"},
      {Effect::Harmless, {Typed}, "", "GoString"},
      {Effect::Harmless, {Bytes, Count}, "", "GoStringN"},
      {Effect::Loads, {Typed}, "", "dlopen dlmopen LoadLibrary*"},
      {Effect::LooksUp, {Typed}, "", "dlsym dlvsym GetProcAddress"},
  };

  const Table InGo = {
      // The scanner adds parentheses to a function that the installed Go lacks.
      {Effect::Decodes, {0}, "encoding/binary.", "Read Decode Decode()"},
      {Effect::Measures, {0}, "encoding/binary.", "Size"},
      {Effect::Encodes, {0}, "encoding/binary.", "*"},
      {Effect::WalksFields, {0}, "", "encoding/asn1.* reflect.Field reflect.FieldByIndex*"},
      {Effect::Transfers, {0}, "", "github.com/cilium/ebpf.VariablePointer"},
      {Effect::FillsMaps, {0}, "", "github.com/cilium/ebpf.*"},
      {Effect::Transfers, {0}, "", "syscall.* golang.org/x/sys/* github.com/ebitengine/purego.*"},
      {Effect::WritesJson, {0}, "encoding/json.", "Marshal MarshalIndent Encode"},
      {Effect::Harmless, {Typed}, "encoding/json.", "Unmarshal Decode"},
      {Effect::Prints,
       {Printed},
       "fmt.",
       "Print Println Printf Fprint Fprintln Fprintf Sprint Sprintln Sprintf"},
      {Effect::Prints, {Printed}, "fmt.", "Errorf"},
      {Effect::Prints,
       {Printed},
       "log.",
       "Print Println Printf Fatal Fatalln Fatalf Panic Panicln Panicf"},
      {Effect::Prints,
       {Printed},
       "log/slog.",
       "Debug Info Warn Error Log DebugContext InfoContext WarnContext ErrorContext With Any Int "
       "Int64 Uint64 Group"},
      {Effect::Prints, {Printed}, "testing.", "Log Logf Error Errorf Fatal Fatalf Skip Skipf"},
      {Effect::Prints, {Printed}, "testing.", "SetBytes ReportMetric"},
      {Effect::Atomic64,
       {Typed},
       "sync/atomic.",
       "AddInt64 AddUint64 LoadInt64 LoadUint64 StoreInt64 StoreUint64 SwapInt64 SwapUint64 "
       "CompareAndSwapInt64 CompareAndSwapUint64 AndInt64 AndUint64 OrInt64 OrUint64"},
      {Effect::Harmless,
       {Kept},
       "sync/atomic.",
       "Pointer Load Store Swap CompareAndSwap LoadPointer StorePointer SwapPointer "
       "CompareAndSwapPointer LoadUintptr StoreUintptr SwapUintptr CompareAndSwapUintptr"},
      {Effect::Harmless,
       {Kept},
       "sync.",
       "Get Put New Load Store LoadOrStore LoadAndDelete Delete Swap CompareAndSwap "
       "CompareAndDelete Range OnceValue OnceValues"},
      {Effect::Harmless, {Kept}, "context.", "WithValue Value"},
      {Effect::Harmless, {Kept}, "runtime/cgo.", "NewHandle Value Delete"},
      {Effect::Harmless,
       {Kept},
       "container/list.",
       "PushBack PushFront InsertBefore InsertAfter Remove Value"},
      {Effect::Harmless, {Kept}, "container/ring.", "Value Do"},
      {Effect::Harmless, {Kept}, "container/heap.", "Push Pop Remove"},
      {Effect::Harmless, {Kept}, "unique.", "Make Handle Value"},
      {Effect::Harmless, {Kept}, "weak.", "Make Pointer Value"},
      {Effect::Harmless,
       {Returned},
       "slices.",
       "All AppendSeq Backward BinarySearch BinarySearchFunc Chunk Clip Clone Collect Compact "
       "CompactFunc CompareFunc Concat Contains ContainsFunc Delete DeleteFunc Equal EqualFunc "
       "Grow "
       "Index IndexFunc Insert IsSortedFunc MaxFunc MinFunc Repeat Replace Reverse SortFunc "
       "SortStableFunc SortedFunc SortedStableFunc Values"},
      {Effect::Harmless,
       {Returned},
       "golang.org/x/exp/slices.",
       "BinarySearchFunc Clip Clone Compact CompactFunc CompareFunc Contains Delete Equal "
       "EqualFunc Grow Index IndexFunc Insert IsSortedFunc SortFunc SortStableFunc"},
      {Effect::Harmless,
       {Returned},
       "maps.",
       "All Clone Collect Copy DeleteFunc Equal EqualFunc Insert Keys Values"},
      {Effect::Harmless,
       {Returned},
       "golang.org/x/exp/maps.",
       "Clone Copy DeleteFunc Equal EqualFunc Keys Values"},
      {Effect::Harmless, {Returned}, "", "cmp.Or iter.Seq iter.Seq2"},
      {Effect::Harmless, {Returned | Typed}, "", "runtime.AddCleanup"},
      // Like free(), SetFinalizer takes only the start of an allocation.
      {Effect::Harmless, {Returned | Freed, Returned}, "", "runtime.SetFinalizer"},
      {Effect::Harmless,
       {Typed},
       "",
       "unsafe.Add runtime.KeepAlive runtime.Pin sort.Slice sort.SliceStable sort.SliceIsSorted "
       "errors.As reflect.DeepEqual github.com/google/go-cmp/cmp.Diff "
       "github.com/google/go-cmp/cmp.Equal"},
      {Effect::Harmless, {Typed}, "github.com/stretchr/testify/assert.", Assertions},
      {Effect::Harmless, {Typed}, "github.com/stretchr/testify/require.", Assertions},
      // The scanner takes a reflect.Value, or a reflect.Type, for the value that it stands for.
      {Effect::Harmless,
       {Typed},
       "reflect.",
       "ValueOf TypeOf TypeFor Indirect New Zero Elem Index Len Kind Type Name String IsNil IsZero "
       "IsValid CanSet CanAddr Addr Interface Pointer UnsafePointer UnsafeAddr"},
  };

  static constexpr StringRef Assertions = "Equal NotEqual Nil NotNil Zero NotZero Empty NotEmpty "
                                          "Len Same NotSame Contains NotContains ElementsMatch";
};

const KnownTables &knownTables() {
  static const KnownTables Tables;
  return Tables;
}

} // namespace

const KnownFunction &knownInC(StringRef Function) {
  // Strip the marks of a compiler's built-in form, and of a fortified header's checked form.
  const bool IsBuiltIn = Function.consume_front("__builtin_");
  if (Function.consume_back("_chk") || IsBuiltIn)
    Function = Function.ltrim('_');
  return knownTables().InC.lookUp(Function);
}

const KnownFunction &knownInGo(StringRef Function) { return knownTables().InGo.lookUp(Function); }

std::vector<StringRef> packagesThatKeepFor(StringRef Method) {
  std::vector<StringRef> Packages;
  for (const auto &Entry : knownTables().InGo.all())
    if (StringRef Name = Entry.first();
        Name.consume_back(Method) && Entry.second->hasAny(Role::Kept))
      Packages.push_back(Name);
  return Packages;
}

const KnownFunction &knownFunctionOf(const Carrier &Slot) {
  return Slot.Kind == CarrierKind::ForeignGo ? knownInGo(Slot.Name) : knownInC(Slot.Name);
}

} // namespace cgotidy
