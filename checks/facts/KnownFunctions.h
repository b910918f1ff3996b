// What well-known functions outside the project do with the memory that they get.
#pragma once

#include "checks/facts/AddressFlow.h"

namespace cgotidy {

/// What a function does with a whole struct.
enum class Effect : uint8_t {
  /// Nothing is known of the function, so it may depend on the order of the members.
  Unknown,
  /// It keeps, sorts or compares whole values, whatever their layout.
  Harmless,
  /// Its operand must be aligned to 8 bytes.
  Atomic64,
  /// These four are harmless, as long as they are given the value's whole size.
  Allocates,
  CopiesBytes,
  ComparesBytes,
  SetsBytes,
  /// It takes any address, and looks at none of the bytes.
  Frees,
  /// The struct's bytes go to or come from a file, a socket, a device or another process.
  Transfers,
  /// It goes through a Go struct's fields by their positions.
  WalksFields,
  /// These three go through the fields by position too, and lay them out with no padding.
  Decodes,
  Encodes,
  Measures,
  /// It takes keys and values of an eBPF map, which it lays out as encoding/binary does.
  FillsMaps,
  /// These two make text of a Go struct's fields, in their order.
  WritesJson,
  Prints,
  /// It loads a library.
  Loads,
  /// It finds a symbol in a loaded library.
  LooksUp,
};

/// What a function does with one argument. An argument may have several roles.
struct Role {
  enum Bit : uint16_t {
    /// It uses what the argument points to as the type that it is declared with.
    Typed = 1,
    /// It accesses raw bytes behind the argument: as many as the product of its Count arguments.
    Bytes = 2,
    Count = 4,
    Freed = 8,
    Printed = 16,
    /// The value may come back: as the result, through another argument, or in a Go callback.
    Returned = 32,
    /// The value may come back from any function of the same Go package.
    Kept = 64,
    /// It hands the value to a C callback, as the callback's first, second or third parameter.
    ToFirst = 128,
    ToSecond = 256,
    ToThird = 512,
    /// It stores a callback's result, or the memory that it allocates, where the argument points.
    Filled = 1024,
    /// It uses the argument as an array of its declared type.
    Several = 2048,
  };
};

struct KnownFunction {
  Effect OnStructs = Effect::Unknown;
  /// The Role bits of each argument. The last entry holds for any further arguments too.
  SmallVector<unsigned, 5> Roles = {0};

  bool has(unsigned Role, size_t Argument) const {
    return (Roles[std::min(Argument, Roles.size() - 1)] & Role) != 0;
  }
  bool hasAny(unsigned Role) const {
    return llvm::any_of(Roles, [&](unsigned Own) { return (Own & Role) != 0; });
  }
};

/// Whether the function goes through as many bytes as its last argument says, as memset does.
inline bool countsBytes(Effect Kind) {
  return Kind == Effect::CopiesBytes || Kind == Effect::ComparesBytes || Kind == Effect::SetsBytes;
}
/// Whether the function copies or compares the memory behind its first two arguments.
inline bool joinsArguments(Effect Kind) { return countsBytes(Kind) && Kind != Effect::SetsBytes; }
inline bool isBinaryCoding(Effect Kind) {
  return Kind == Effect::Decodes || Kind == Effect::Encodes || Kind == Effect::Measures;
}

inline bool ignoresLayout(Effect Kind) {
  return Kind == Effect::Harmless || Kind == Effect::Allocates || Kind == Effect::Atomic64 ||
         Kind == Effect::Frees;
}

const KnownFunction &knownInC(StringRef Function);
/// Function is spelled "import/path.Name". A method is spelled so too, without its receiver.
const KnownFunction &knownInGo(StringRef Function);
/// The Go packages that keep values and have a method of this name, which is spelled ".Name".
std::vector<StringRef> packagesThatKeepFor(StringRef Method);
/// Looks up the C or Go function of which Slot is a parameter or the result.
const KnownFunction &knownFunctionOf(const Carrier &Slot);

inline Effect effectOfC(StringRef Function) { return knownInC(Function).OnStructs; }
inline Effect effectOfGo(StringRef Function) { return knownInGo(Function).OnStructs; }
inline Effect effectOf(const Carrier &Slot) { return knownFunctionOf(Slot).OnStructs; }

} // namespace cgotidy
