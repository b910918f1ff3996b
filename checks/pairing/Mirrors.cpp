#include "checks/pairing/Mirrors.h"

#include "checks/csource/CgoText.h"
#include "checks/pairing/LookAlikes.h"
#include "checks/pairing/Names.h"

namespace cgotidy {
namespace {

struct Direction {
  bool IsViewOfC = false;
  bool IsGivenToC = false;
  bool IsSizeRelied = false;
};

void markHeld(const GoType &Type, llvm::StringSet<> &Ids) {
  const GoType &Struct = Type.withoutArrays();
  if (!Struct.DeclarationId.empty() && Ids.insert(Struct.DeclarationId).second)
    for (const GoField &Field : Struct.Fields)
      markHeld(*Field.Type, Ids);
}

class Pairer {
public:
  Pairer(const Snapshot &In, SharedStructs &Structs) : In(In), Structs(Structs) {
    for (const GoUse &Use : In.Go.Uses) {
      if (Use.Kind == GoUseKind::Allocated)
        markHeld(*Use.Type, Allocated);
      if (Use.Kind == GoUseKind::Fieldwise && Use.Other->FromC)
        Copied.insert(Use.Type->DeclarationId + Use.Other->FromC->Id);
    }
  }

  /// Adds the pair, and every pair that its matching fields imply.
  void pair(StructPair Both, Evidence Basis, const Note &Tie, Direction How) {
    for (Pending.push_back({Both, Basis, Tie, How}); !Pending.empty();) {
      const PendingPair Next = std::move(Pending.back());
      Pending.pop_back();
      add(Next);
    }
  }

  bool isCopied(const GoType &Go, const CType &C) const {
    return Copied.contains(Go.DeclarationId + C.Id);
  }

private:
  struct PendingPair {
    StructPair Both;
    Evidence Basis;
    Note Tie;
    Direction How;
  };

  void add(const PendingPair &New) {
    const GoType &Go = *New.Both.Go;
    const GoDeclaration *Declaration = In.Go.declarationOf(Go);
    if (!Declaration || !Declaration->IsActive || Declaration->Marker == "none" || !Go.isKnown())
      return;
    Instance &Of = Structs.share(*New.Both.C, In, New.Tie.Where);
    auto Known = llvm::find_if(Of.Mirrors, [&](const Mirror &Other) {
      return Other.Declaration == Declaration &&
             (!Declaration->IsGeneric || Other.Type->Name == Go.Name);
    });
    const bool IsNew = Known == Of.Mirrors.end();
    if (IsNew)
      Known =
          Of.Mirrors.insert(Known, {&Go, Declaration, New.Basis, New.Tie, matchFields(*Of.C, Go)});
    if (New.Basis < Known->Basis ||
        (New.Basis == Known->Basis && New.Basis == Evidence::Cast && New.Tie < Known->Tie)) {
      Known->Basis = New.Basis;
      Known->Tie = New.Tie;
    }

    const auto Before =
        std::tuple(Known->IsRequested, Known->IsViewOfC, Known->IsGivenToC, Known->IsSizeRelied);
    Known->IsRequested |= In.isRequested(New.Tie.Where);
    Known->IsViewOfC |= New.How.IsViewOfC;
    Known->IsGivenToC |= New.How.IsGivenToC;
    Known->IsSizeRelied |= New.How.IsSizeRelied;
    const bool IsUndirected = !Known->IsViewOfC && !Known->IsGivenToC;
    const bool GoAllocates = Known->IsGivenToC && Allocated.contains(Go.DeclarationId);
    Known->Needed =
        IsUndirected || GoAllocates || Known->IsSizeRelied ? Coverage::Whole : Coverage::Prefix;
    if (IsNew || Before != std::tuple(Known->IsRequested, Known->IsViewOfC, Known->IsGivenToC,
                                      Known->IsSizeRelied))
      addNested(*Known, New.Tie.Where);
  }

  void addNested(const Mirror &Outer, const Location &Where) {
    for (const Link &Partners : Outer.Match.Links) {
      if (!Partners.isOneToOne())
        continue;
      const Slot &InC = Outer.Match.C[Partners.C[0]];
      const Slot &InGo = Outer.Match.Go[Partners.Go[0]];
      const NestedPair Nested = nestedPairOf(*InC.Member->Type, *InGo.Field->Type);
      const std::optional<StructPair> Both =
          Nested.C ? pairBehindCast(*Nested.C, *Nested.Go, Certainty::Sure, Structs, In)
                   : std::nullopt;
      if (!Both)
        continue;
      const bool IsLast = &InC == &Outer.Match.C.back() && InC.Member->Type->Kind == CKind::Struct;
      const bool IsSizeRelied =
          Nested.IsByValue && Both->C == Nested.C && (!IsLast || Outer.Needed == Coverage::Whole);
      const std::string Why = "it is reached through field '" + InGo.Name + "' of '" +
                              Outer.name() + "', which is tied to C here";
      Pending.push_back({*Both,
                         Evidence::Structure,
                         {Where, Why},
                         {Outer.IsViewOfC, Outer.IsGivenToC, IsSizeRelied}});
    }
  }

  const Snapshot &In;
  SharedStructs &Structs;
  llvm::StringSet<> Allocated;
  llvm::StringSet<> Copied;
  std::vector<PendingPair> Pending;
};

const CType *markedStruct(const GoDeclaration &Declaration, const Snapshot &In) {
  const auto Lookup = [&](const PackageNames &Package) -> const CType * {
    const auto Found = Package.Names.find(Declaration.Marker);
    const bool IsStruct = Found != Package.Names.end() && Found->second.What == CName::Kind::Type &&
                          Found->second.Type->Kind == CKind::Struct;
    return IsStruct ? Found->second.Type : nullptr;
  };
  if (const GoPackage *Own = In.packageOf(Declaration.Where.File); Own && !Own->CgoFiles.empty())
    return Lookup(In.C.Packages.at(Own->Folder));
  for (const auto &[Folder, Package] : In.C.Packages)
    if (const CType *Found = Lookup(Package))
      return Found;
  return nullptr;
}

void pairMarked(const Snapshot &In, Pairer &Pairs, MirrorSearch &Search) {
  for (const GoType *Go : In.Go.NamedStructs) {
    const GoDeclaration *Declaration = In.Go.declarationOf(*Go);
    if (!Declaration || !Declaration->IsActive || Declaration->Marker.empty() ||
        Declaration->Marker == "none")
      continue;
    const GoPackage *Package = In.packageOf(Declaration->Where.File);
    if (const CType *C = markedStruct(*Declaration, In))
      Pairs.pair({C, Go}, Evidence::Marker, {Declaration->Where, "its marker ties it to C"}, {});
    else if (In.isRequested(Declaration->Where) && !Package->CgoFiles.empty() && In.Errors.empty())
      Search.Errors.push_back(
          {Declaration->Where, "the marker on '" + Declaration->Name + "' names '" +
                                   spellInC(Declaration->Marker) +
                                   "', which is no struct that this package's preambles define"});
  }
}

Certainty certaintyOf(const Reach &Way, size_t Destinations) {
  if (Way.From->IsBoxed)
    return Certainty::Boxed;
  if (Way.IsFar || Way.IsStepped || Way.IsShifted)
    return Certainty::Remote;
  const llvm::StringRef Own = Referent(*Way.From).id();
  const bool IsAlone = llvm::all_of(
      *Way.Company, [&](const FlowEnd *Other) { return Referent(*Other).id() == Own; });
  return Way.IsDirect || (IsAlone && Destinations == 1) ? Certainty::Sure : Certainty::Shared;
}

void pairCasts(const Snapshot &In, const Reaches &Reached, const SharedStructs &Structs,
               Pairer &Pairs) {
  const auto IsCast = [](const Reach &Way) {
    return Way.IsEvidence && !Way.From->isCarrier() && !Way.To->isCarrier();
  };
  llvm::DenseMap<const FlowEnd *, llvm::StringSet<>> Destinations;
  for (const Reach &Way : llvm::make_filter_range(Reached.All, IsCast))
    if (!Way.IsDirect)
      Destinations[Way.From].insert(Referent(*Way.To).id());

  std::map<std::tuple<const CType *, const GoType *, Certainty>, std::optional<StructPair>> Judged;
  for (const Reach &Way : llvm::make_filter_range(Reached.All, IsCast)) {
    const Referent From(*Way.From);
    const Referent To(*Way.To);
    const Referent &InC = From.C ? From : To;
    const Referent &InGo = From.C ? To : From;
    if (!InC.C || !InGo.Go || From.Indirections != To.Indirections)
      continue;
    const Certainty How = certaintyOf(Way, Destinations[Way.From].size());
    const auto [Entry, IsNew] = Judged.try_emplace({InC.C, InGo.Go, How});
    if (IsNew)
      Entry->second = pairBehindCast(*InC.C, *InGo.Go, How, Structs, In);
    const std::optional<StructPair> &Both = Entry->second;
    if (!Both || (How == Certainty::Boxed && Pairs.isCopied(*Both->Go, *Both->C)))
      continue;
    const Direction Used{From.C != nullptr, To.C != nullptr,
                         InGo.IsMany && Both->C == InC.C && Both->Go == InGo.Go};
    if (!isGoFile(Way.Where.File))
      Pairs.pair(*Both, Evidence::Cast, {Way.Start, "its address goes from here to a cast in C"},
                 Used);
    else if (How == Certainty::Boxed)
      Pairs.pair(*Both, Evidence::Name,
                 {Way.Where, "it has the C struct's name, and its values reach this cast"}, Used);
    else
      Pairs.pair(*Both, Evidence::Cast, {Way.Where, "this cast ties it to C"}, Used);
  }
}

bool holdsManagedValue(const GoType &Type) {
  const GoType &Held = Type.withoutArrays();
  return llvm::is_contained({GoKind::String, GoKind::Slice, GoKind::Map, GoKind::Interface},
                            Held.Kind) ||
         llvm::any_of(Held.Fields,
                      [](const GoField &Field) { return holdsManagedValue(*Field.Type); });
}

/// Why a namesake is a mirror; empty if nothing says that it is.
std::string secondWitness(const CType &C, const GoType &Go, const GoDeclaration &Declaration,
                          bool IsOwnAndIncluded) {
  if (Declaration.IsFromGodefs)
    return "it has the C struct's name, and comes from 'cgo -godefs'";
  if (llvm::any_of(Go.Fields,
                   [](const GoField &Field) { return Field.Type->Name == "structs.HostLayout"; }))
    return "it has the C struct's name, and a structs.HostLayout field";
  if (IsOwnAndIncluded && !holdsManagedValue(Go) && matchFields(C, Go).resemblance() == 1)
    return "it has the C struct's name and the same fields";
  return "";
}

struct VisibleRecord {
  const RecordDefinition *Definition;
  std::vector<const GoPackage *> SeenBy;
};

/// Indexed by each folded form that a Go name could match.
llvm::StringMap<std::vector<VisibleRecord>> recordsByName(const Snapshot &In) {
  llvm::StringMap<std::vector<VisibleRecord>> Index;
  for (const CompiledUnit &Unit : In.C.Units) {
    for (const auto &Entry : Unit.Facts->Records) {
      const RecordDefinition &Record = Entry.second;
      if (!Unit.isPreamble() || Unit.Role == UnitRole::Guessed ||
          Record.Type->Kind != CKind::Struct || Record.Type->Size == 0)
        continue;
      for (const std::string &Name : Record.Names) {
        for (const std::string &Key : foldedTypeNames(Name)) {
          std::vector<VisibleRecord> &Records = Index[Key];
          auto Same = llvm::find_if(Records, [&](const VisibleRecord &Other) {
            return Other.Definition->Type->Id == Record.Type->Id;
          });
          (Same == Records.end() ? Records.emplace_back(VisibleRecord{&Record, {}}) : *Same)
              .SeenBy.push_back(Unit.Package);
        }
      }
    }
  }
  return Index;
}

} // namespace

void findTiedMirrors(const Snapshot &In, const Reaches &Reached, SharedStructs &Structs,
                     MirrorSearch &Search) {
  Pairer Pairs(In, Structs);
  pairMarked(In, Pairs, Search);
  pairCasts(In, Reached, Structs, Pairs);
}

void findMirrorsByName(const Snapshot &In, llvm::function_ref<bool(const RecordDefinition &)> IsOwn,
                       SharedStructs &Structs, MirrorSearch &Search) {
  llvm::StringSet<> Paired;
  for (const SharedStruct &Struct : Structs.all())
    for (const MirrorSightings &Sightings : mirrorsOf(Struct))
      if (llvm::any_of(Sightings.All, [&](const auto &Sighting) { return Sighting.Of->In == &In; }))
        Paired.insert(Sightings.declarationId());

  Pairer Pairs(In, Structs);
  const auto Records = recordsByName(In);
  for (const GoType *Go : In.Go.NamedStructs) {
    const GoDeclaration *Declaration = In.Go.declarationOf(*Go);
    const auto Named = Records.find(foldedTypeNames(Go->Name).front());
    if (!Declaration || !Declaration->Marker.empty() || Paired.contains(Go->DeclarationId) ||
        Named == Records.end())
      continue;
    const GoPackage *Package = In.packageOf(Declaration->Where.File);
    for (const VisibleRecord &Record : Named->second) {
      const CType &C = *Record.Definition->Type;
      if (Go->Fields.empty() || Pairs.isCopied(*Go, C) || wraps(*Go, C))
        continue;
      const bool IsIncluded = llvm::is_contained(Record.SeenBy, Package);
      const bool MayPair = Package && (IsIncluded || Package->CgoFiles.empty()) &&
                           Declaration->IsActive && Go->isKnown();
      if (const std::string Why =
              MayPair ? secondWitness(C, *Go, *Declaration, IsIncluded && IsOwn(*Record.Definition))
                      : "";
          !Why.empty())
        Pairs.pair({&C, Go}, Evidence::Name, {Declaration->Where, Why}, {});
      else if (IsIncluded || matchFields(C, *Go).resemblance() >= 0.5)
        Search.Namesakes.push_back({C.Id, Declaration});
    }
  }
}

} // namespace cgotidy
