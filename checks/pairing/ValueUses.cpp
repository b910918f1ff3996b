#include "checks/pairing/ValueUses.h"

namespace cgotidy {

ValueUses::ValueUses(llvm::ArrayRef<std::unique_ptr<Snapshot>> Snapshots) {
  for (const auto &In : Snapshots) {
    for (const GoUse &Use : In->Go.Uses) {
      if (!Use.IsActive || !In->isRequested(Use.Where))
        continue;
      if (Use.Kind == GoUseKind::Selected && Use.Type->FromC)
        Uses.try_emplace({In.get(), Use.Type->id(), Use.Kind, Use.Field}, Use.Where);
      else if (llvm::is_contained({GoUseKind::Allocated, GoUseKind::Copied, GoUseKind::Indexed},
                                  Use.Kind))
        add(*In, Use, *Use.Type);
    }
  }
}

void ValueUses::add(const Snapshot &In, const GoUse &Use, const GoType &Type) {
  const GoType &Held = Type.withoutArrays();
  if (Held.FromC)
    return add(In, Use, *Held.FromC);
  if (Uses.try_emplace({&In, Held.id(), Use.Kind, ""}, Use.Where).second)
    for (const GoField &Field : Held.Fields)
      add(In, Use, *Field.Type);
}

void ValueUses::add(const Snapshot &In, const GoUse &Use, const CType &Type) {
  // Inside a union it is only bytes to Go.
  const CType &Held = Type.withoutArrays();
  if (Held.Kind == CKind::Struct &&
      Uses.try_emplace({&In, Held.Id, Use.Kind, ""}, Use.Where).second)
    for (const CMember &Member : Held.Members)
      add(In, Use, *Member.Type);
}

std::optional<Location> ValueUses::find(const Snapshot &In, const CType &Struct, GoUseKind Kind,
                                        llvm::StringRef Field) const {
  const auto Found = Uses.find({&In, Struct.Id, Kind, Field.str()});
  return Found == Uses.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace cgotidy
