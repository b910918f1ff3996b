#include "checks/pairing/RawUses.h"

#include "checks/facts/KnownFunctions.h"

namespace cgotidy {

static bool isBytes(const Referent &End) {
  return End.id().empty() && (End.C ? End.C->Size : End.Go->Size) == 1;
}

RawUses::RawUses(const TargetSnapshot &Snapshot, const Reaches &Reached) {
  StringSet<> Records;
  for (const CompiledUnit &Unit : Snapshot.C.usableUnits())
    Records.insert(Unit.Facts->Records.keys().begin(), Unit.Facts->Records.keys().end());
  for (const Reach &Path : Reached.All) {
    if (Path.From->isCarrier() || !Path.IsEvidence)
      continue;
    const Referent From(*Path.From);
    const FlowEnd &To = *Path.To;
    if (!To.isCarrier()) {
      for (const auto &[One, Other] : {std::pair{From, Referent(To)}, {Referent(To), From}})
        if (One.C && isBytes(Other))
          SeenAsBytes.insert(One.id());
    } else if (From.C && effectOf(To) == Effect::Transfers) {
      SeenAsBytes.insert(From.id());
    } else if (From.Go && To.Scope == CarrierScope::ForeignGo &&
               StringRef(To.Symbol).starts_with("encoding/binary.")) {
      // Reading forgives what writing does not, so a write is the one to keep.
      if (const Reach *&Known = Codings[From.id()];
          !Known || !StringRef(To.Symbol).ends_with(".Read"))
        Known = &Path;
    } else if (From.Go && !Path.From->IsBoxed && From.Indirections == 0 &&
               (To.Scope == CarrierScope::CFunction ||
                (To.Scope == CarrierScope::Field && Records.contains(To.Symbol)))) {
      Payloads.try_emplace(From.id(), &Path);
    }
  }
  for (const GoPackage &Package : Snapshot.Listing.Packages) {
    const CNames &Names = Snapshot.C.Packages.at(Package.Folder).Names;
    for (const auto &[Name, Meaning] : Names)
      if (StringRef Measured = Name; Measured.consume_front("sizeof_") && Names.count(Measured) > 0)
        SeenAsBytes.insert(Names.find(Measured)->second.Type->Id);
  }
}

const GoType &withoutPadding(const GoType &Type, TypeArena &Arena) {
  if (Type.IsUnpadded || Type.FromC)
    return Type;
  GoType &Packed = *Arena.add(GoType(Type));
  Packed.IsUnpadded = true;
  Packed.Align = 1;
  if (Type.Kind == GoKind::Array) {
    Packed.Element = &withoutPadding(*Type.Element, Arena);
    Packed.Size = Packed.Length * Packed.Element->Size;
  } else if (Type.Kind == GoKind::Struct) {
    Packed.Size = 0;
    for (GoField &Field : Packed.Fields) {
      Field.Type = &withoutPadding(*Field.Type, Arena);
      Field.Offset = Packed.Size;
      Packed.Size = Field.end();
    }
  }
  return Packed;
}

} // namespace cgotidy
