// cgo-pointer-order: an order that is no larger gives the collector less to scan.

#include "checks/Checks.h"
#include "checks/Wording.h"

namespace cgotidy {

static bool holdsPointer(const CType &Type) {
  const CType &Held = Type.withoutArrays();
  return Held.Kind == CKind::Pointer || llvm::any_of(Held.Members, [](const CMember &Member) {
           return holdsPointer(*Member.Type);
         });
}

static std::string cause(const Advice::OnTarget &On) {
  const std::vector<CMember> &Members = On.Of->C->Members;
  size_t Last = Members.size() - 1;
  while (Last > 0 && On.PointerBytes[Last] == 0)
    --Last;
  const std::string Pointer =
      (Members[Last].Type->Kind == CKind::Pointer ? "pointer " : "a pointer in ") +
      quoted(Members[Last]);
  for (size_t Index = 0; Index < Last; ++Index)
    if (On.PointerBytes[Index] == 0 && Members[Index].Size > 0 &&
        !holdsPointer(*Members[Index].Type))
      return Pointer + " comes after " + quoted(Members[Index]);
  for (size_t Index = 0; Index < Last; ++Index)
    if (On.PointerBytes[Index] > 0 && On.PointerBytes[Index] < Members[Index].Size)
      return Pointer + " comes after the scalars at the end of " + quoted(Members[Index]);
  for (size_t Index = 0; Index < Last; ++Index)
    if (On.PointerBytes[Index] == 0 && Members[Index].Size > 0)
      return Pointer + " comes after a handle that is not scanned, " + quoted(Members[Index]);
  return Pointer + " comes after padding";
}

std::vector<Finding> checkPointerOrder(const Subject &Given) {
  std::vector<Finding> Findings;
  for (const Advice::OnTarget &On : Given.Best.Targets) {
    if (On.After.PointerBytes + std::max<uint64_t>(1, Given.Settings.PointerOrderMinBytes) >
        On.Before.PointerBytes)
      continue;
    if (Findings.empty()) {
      Findings.push_back(findingOnAdvice(Given.Struct, Given.Best));
      Findings[0].Message = "'" + Given.Struct.name() + "' has " +
                            std::to_string(On.Now.PointerBytes) +
                            " bytes for the garbage collector to scan but could have " +
                            std::to_string(On.After.PointerBytes) + ": " + cause(On);
    }
    addTarget(Findings[0], On.Of->target());
  }
  return Findings;
}

} // namespace cgotidy
