// What Go code does with the memory of each of its structs, where no cast names a C type.
#pragma once

#include "checks/pairing/Reach.h"

namespace cgotidy {

struct MemoryUse {
  /// Where it, or a struct that holds it, is first used as raw memory; if anywhere.
  Location Raw;
  /// It goes through unsafe.Pointer, or to a loaded library, and so has Go's own layout.
  bool IsInMemory = false;
  /// It is encoded with no padding, and for that it is decoded only, or written too.
  bool IsCoded = false;
  bool IsEncoded = false;
  /// It is laid over memory from elsewhere.
  bool IsView = false;
  bool IsInArray = false;
  /// The other side uses all of C's struct, whatever Go's size is.
  bool IsTakenWhole = false;
  bool IsMeasured = false;
  /// The longest array of bytes that it is cast to.
  uint64_t BytesTaken = 0;
  /// Go code gives its fields their values one by one.
  bool IsFilled = false;
  bool IsBoxed = false;

  bool isRaw() const { return !Raw.File.empty(); }
};

/// By GoType::DeclarationId.
StringMap<MemoryUse> memoryUsesIn(const TargetSnapshot &Snapshot, const Reaches &Reached);

} // namespace cgotidy
