#include "checks/pairing/MemoryUses.h"

#include "checks/facts/KnownFunctions.h"

namespace cgotidy {
namespace {

class MemoryUseFinder {
public:
  void addStep(const AddressFlow &Step) {
    for (const FlowEnd *End : {&Step.From, &Step.To}) {
      const GoType *Go = structAt(*End);
      if (!Go)
        continue;
      MemoryUse &Use = Uses[Go->DeclarationId];
      Use.IsBoxed |= End->IsBoxed;
      if (End->IsBoxed)
        continue;
      Use.IsView |= End == &Step.To;
      // A very long array is how Go indexes memory of any length.
      Use.IsInArray |= Referent(*End).IsMany && !End->IsLaterElement;
      markRaw(*Go, &MemoryUse::IsInMemory, Step.Where);
    }
  }

  void addReach(const Reach &Path) {
    const GoType *Go = structAt(*Path.From);
    if (!Go)
      return;
    MemoryUse &Use = Uses[Go->DeclarationId];
    const FlowEnd &To = *Path.To;
    if (!To.isCarrier() && To.Go && To.Go->Kind == GoKind::Array && To.Go->Element->Size == 1 &&
        !Path.IsFar && To.Go->Size <= Go->Size)
      Use.BytesTaken = std::max(Use.BytesTaken, To.Go->Size);
    Use.IsTakenWhole |= To.Scope == CarrierScope::Request && !Path.IsFar;
    if (!Path.From->IsBoxed || To.Scope != CarrierScope::ForeignGo)
      return;
    const Effect Does = effectOf(To);
    if (Does == Effect::Transfers) {
      Use.IsTakenWhole = true;
      markRaw(*Go, &MemoryUse::IsInMemory, Path.Start);
    } else if (Does == Effect::FillsMaps || StringRef(To.Symbol).starts_with("encoding/binary.")) {
      const StringRef Function = StringRef(To.Symbol).rsplit('.').second;
      Use.IsMeasured |= Function == "Size";
      Use.IsEncoded |=
          Does == Effect::FillsMaps || !llvm::is_contained({"Read", "Decode", "Size"}, Function);
      Use.IsTakenWhole |= Does == Effect::FillsMaps;
      markRaw(*Go, &MemoryUse::IsCoded, Path.Start);
    }
  }

  StringMap<MemoryUse> Uses;

private:
  static const GoType *structAt(const FlowEnd &End) {
    const GoType *Go = End.isCarrier() || !End.Go ? nullptr : Referent(End).Go;
    return Go && !Go->DeclarationId.empty() ? Go : nullptr;
  }

  void markRaw(const GoType &Type, bool MemoryUse::*How, const Location &Where) {
    const GoType &Struct = Type.withoutArrays();
    if (Struct.DeclarationId.empty())
      return;
    MemoryUse &Use = Uses[Struct.DeclarationId];
    if (!Use.isRaw())
      Use.Raw = Where;
    if (!std::exchange(Use.*How, true))
      for (const GoField &Field : Struct.Fields)
        markRaw(*Field.Type, How, Where);
  }
};

} // namespace

StringMap<MemoryUse> memoryUsesIn(const TargetSnapshot &Snapshot, const Reaches &Reached) {
  MemoryUseFinder Finder;
  for (const AddressFlow &Step : Snapshot.Go.Flows)
    if (Step.IsEvidence)
      Finder.addStep(Step);
  for (const Reach &Path : Reached.All)
    if (Path.IsEvidence)
      Finder.addReach(Path);
  for (const GoUse &Use : Snapshot.Go.Uses) {
    if (Use.IsActive && Use.Kind == GoUseKind::Measured)
      Finder.Uses[Use.Type->DeclarationId].IsMeasured = true;
    if (Use.IsActive && Use.Kind == GoUseKind::Filled)
      Finder.Uses[Use.Type->DeclarationId].IsFilled = true;
  }
  return std::move(Finder.Uses);
}

} // namespace cgotidy
