// The ways in which cgo's own type for a struct can be wrong.
#pragma once

#include "checks/layout/GoType.h"

namespace cgotidy {

struct CgoFault {
  enum class Kind : uint8_t {
    /// The member has no field. Bit-fields never have one, and are not listed.
    Dropped,
    /// The member is an array whose field has length 0.
    CutToZero,
    Misplaced,
    /// Some of the member's bytes are in no field, so a copy need not keep them.
    LostInCopies,
    /// The struct's size differs. Member is not set.
    WrongSize,
  };

  Kind What = Kind::WrongSize;
  unsigned Member = 0;
};

/// In the order of the members, with the size last.
std::vector<CgoFault> faultsOf(const CType &Struct, const GoType &Cgo);

} // namespace cgotidy
