// How addresses lose and regain their types, in C and in Go. Both readers
// report single steps; chained, the steps show who reads which memory as what.
#pragma once

#include "checks/layout/GoType.h"
#include "checks/source/Location.h"

namespace cgotidy {

/// What sort of `void *`, `unsafe.Pointer`, `uintptr` or interface holds an address.
enum class CarrierScope : uint8_t {
  /// A Go local variable, parameter or result.
  GoLocal,
  /// A field, a global, a C local, or a call whose callee is not known.
  Stored,
  /// A parameter or result of the C function Symbol.
  CFunction,
  /// The member Symbol of a struct that is declared outside the project.
  ForeignField,
  /// A parameter or result of the Go function Symbol, outside the project.
  ForeignGo,
};

/// Either a carrier, or the type that an address is taken to point to.
struct FlowEnd {
  std::string Carrier;
  CarrierScope Scope = CarrierScope::Stored;
  std::string Symbol;

  /// Exactly one is set when there is no carrier. cgo's types count as C's.
  const CType *C = nullptr;
  const GoType *Go = nullptr;
  /// The address is that of an element among several.
  bool IsMany = false;
  /// The pointer is dereferenced on the spot, so only one value is reached.
  bool IsWhole = false;
  /// The code picks this type among several, as with a tagged union or `va_arg`.
  bool IsAlternative = false;
  /// The value went into a Go interface.
  bool IsBoxed = false;
  /// Something was added to the address: a multiple of a size, or a plain number.
  bool IsStepped = false;
  bool IsShifted = false;

  /// Set for the address of a field of this Go or cgo struct.
  const GoType *Owner = nullptr;
  unsigned Field = 0;

  bool isCarrier() const { return !Carrier.empty(); }
};

struct AddressFlow {
  FlowEnd From;
  FlowEnd To;
  Location Where;
  /// False for a step that never makes a mirror: in a test, in a Go file for
  /// another build, or from one member of a union to another.
  bool IsEvidence = false;
};

/// The index that stands for a function's result among its parameters.
constexpr int ResultSlot = -1;

inline FlowEnd functionSlot(const std::string &Function, int Index) {
  FlowEnd Slot;
  Slot.Carrier = Function + "#" + std::to_string(Index);
  Slot.Scope = CarrierScope::CFunction;
  Slot.Symbol = Function;
  return Slot;
}

inline std::string memberCarrier(const std::string &RecordId, const std::string &Member) {
  return RecordId + "." + Member;
}

} // namespace cgotidy
