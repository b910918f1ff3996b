#include "checks/Checks.h"

namespace cgotidy {

llvm::ArrayRef<Check> allChecks() {
  static const Check All[] = {
      {FieldOrderCheck, Remedy::SortMirror, checkFieldOrder},
      {LayoutMismatchCheck, Remedy::RepairMirror, checkLayoutMismatch},
      {LossyTypeCheck, Remedy::None, checkLossyType},
      {PaddingCheck, Remedy::Reorder, checkPadding},
      {PointerOrderCheck, Remedy::Reorder, checkPointerOrder},
  };
  return All;
}

} // namespace cgotidy
