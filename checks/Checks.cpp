#include "checks/Checks.h"

namespace cgotidy {

llvm::ArrayRef<Check> allChecks() {
  static const Check All[] = {
      {FieldOrderCheck, Remedy::SortMirror, checkFieldOrder,
       "A Go mirror has C's fields in another order."},
      {LayoutMismatchCheck, Remedy::RepairMirror, checkLayoutMismatch,
       "A Go mirror disagrees with C in an offset, a width, a kind, a field or its size."},
      {LossyTypeCheck, Remedy::None, checkLossyType,
       "cgo's own type is wrong in a way that this code meets."},
      {PaddingCheck, Remedy::Reorder, checkPadding, "Another order makes the C struct smaller."},
      {PointerOrderCheck, Remedy::Reorder, checkPointerOrder,
       "Another order gives Go's garbage collector fewer bytes to scan."},
  };
  return All;
}

} // namespace cgotidy
