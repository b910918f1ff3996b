#include "checks/pairing/KnownFunctions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cgotidy {

Treatment treatmentOfC(llvm::StringRef Function) {
  static const llvm::StringSet<> Harmless = {
      "malloc",         "calloc",          "realloc",
      "reallocarray",   "aligned_alloc",   "posix_memalign",
      "memalign",       "alloca",          "free",
      "memset",         "bzero",           "explicit_bzero",
      "memcpy",         "memmove",         "memcmp",
      "qsort",          "qsort_r",         "bsearch",
      "printf",         "fprintf",         "sprintf",
      "snprintf",       "CBytes",          "munmap",
      "mlock",          "munlock",         "operator new",
      "operator new[]", "operator delete", "operator delete[]",
  };
  static const llvm::StringSet<> Transfers = {
      "read",     "write",     "pread",           "pwrite",          "pread64",    "pwrite64",
      "fread",    "fwrite",    "fread_unlocked",  "fwrite_unlocked", "send",       "recv",
      "sendto",   "recvfrom",  "ioctl",           "setsockopt",      "getsockopt", "fcntl",
      "syscall",  "mmap",      "mmap64",          "shmat",           "msgsnd",     "msgrcv",
      "ReadFile", "WriteFile", "DeviceIoControl", "MapViewOfFile",   "GoBytes",    "gzread",
      "gzwrite",
  };
  if (Transfers.contains(Function))
    return Treatment::Transfers;
  const bool IsBuiltIn = Function.starts_with("__builtin_") || Function.starts_with("__atomic_") ||
                         Function.starts_with("__sync_");
  return IsBuiltIn || Harmless.contains(Function) ? Treatment::Harmless : Treatment::Unknown;
}

static Treatment treatmentOfGo(llvm::StringRef Function) {
  const auto StartsWithAny = [&](std::initializer_list<llvm::StringRef> Prefixes) {
    return llvm::any_of(Prefixes,
                        [&](llvm::StringRef Prefix) { return Function.starts_with(Prefix); });
  };
  if (StartsWithAny({"encoding/binary.", "encoding/asn1."}) || Function == "reflect.Field")
    return Treatment::WalksFields;
  if (StartsWithAny({"encoding/json.", "encoding/xml."}))
    return Treatment::ListsKeys;
  // A method of a package outside the standard library is named by its folder.
  if (StartsWithAny({"syscall."}) || Function.contains("golang.org/x/sys") ||
      Function.contains("/purego"))
    return Treatment::Transfers;
  return Treatment::Harmless;
}

Treatment treatmentOf(const FlowEnd &Carrier) {
  if (Carrier.Scope == CarrierScope::ForeignGo)
    return treatmentOfGo(Carrier.Symbol);
  if (Carrier.Scope == CarrierScope::ForeignField)
    return llvm::is_contained({"iov_base", "msg_control", "aio_buf"}, Carrier.Symbol)
               ? Treatment::Transfers
               : Treatment::Unknown;
  return treatmentOfC(Carrier.Symbol);
}

} // namespace cgotidy
