#include "checks/pass/Cast.h"

#include "checks/facts/KnownFunctions.h"
#include "checks/pairing/ShortWays.h"
#include "checks/pass/CastTypes.h"

#include "llvm/ADT/SetVector.h"

namespace cgotidy {

namespace {

class CastCollector {
public:
  CastCollector(const TargetSnapshot &Snapshot, std::map<std::string, std::vector<Cast>> &Into)
      : Snapshot(Snapshot), Into(Into) {
    for (const AddressFlow &Step : Snapshot.Go.Flows)
      if (const Carrier *From = Step.From.carrier();
          From && From->Kind == CarrierKind::GoLocal && Step.How.isEvidence())
        ExitsOf[From->Name].add(Step.To);
    const ShortWays Ways(Snapshot.Go);
    // memcpy and its kin have no slots, since their arguments flow into each other.
    const auto Starts = Ways.startsOfWaysTo([&](const Carrier &Slot) {
      return Ways.isInC(Slot) ||
             (Slot.Kind == CarrierKind::Measured && joinsArguments(effectOfC(Slot.Name)));
    });
    ToC.insert(Starts.begin(), Starts.end());
  }

  void addSet(const AddressSet &Set) {
    std::vector<const Address *> Near;
    for (const Address &Given : Set.evidence())
      if (!Given.Type.IsBoxed && !Given.How.isMoved() && !Given.How.is(Way::Far))
        Near.push_back(&Given);
    if (Near.empty())
      return;
    const bool HasOneType = llvm::all_of(Set.Addresses, [&](const Address &Other) {
      return Other.Type.hasTypeOf(Near.front()->Type);
    });
    for (const auto &[To, Step] : Set.Casts) {
      // Code that picks among types, by a tag or by the order of its statements, is not followed.
      const Exits Out = Set.IsDirect ? Exits() : ExitsOf.lookup(Step.From.carrier()->Name);
      if (!isGoFile(Step.Where.File) || Out.HasSeveralTypes || (!HasOneType && Out.HasCarrier))
        continue;
      for (const Address *Given : Near) {
        const auto &[From, First, How] = *Given;
        if (!HasOneType &&
            !(First.IsArgument && First.To.carrier()->key() == Step.From.carrier()->key()))
          continue;
        Cast Found = castBetween(From, To);
        if (!Set.IsDirect)
          Found.Start = First.Where;
        for (const Location &Where : Step.Sites)
          add(Found, Where);
      }
    }
  }

  /// Covers a C function that takes its `void *` for one type, and does nothing else with it.
  void addCastInC(const AddressSet &Set) {
    const CastStep *InC = Set.Casts.empty() ? nullptr : &Set.Casts.front();
    const Carrier *Slot = InC ? InC->Step.From.carrier() : nullptr;
    if (!Slot || Slot->Kind != CarrierKind::CFunction || Slot->Slot < 0 || !InC->Type.C)
      return;
    const auto IsSameCast = [&](const CastStep &Other) {
      return Other.Type.hasTypeOf(InC->Type) && !Other.Type.IsAlternative &&
             !Other.Step.How.isMoved() && Other.Step.From.carrier() &&
             Other.Step.From.carrier()->key() == Slot->key();
    };
    const auto IsSameSlot = [&](const Holder &Other) { return Other.Slot.key() == Slot->key(); };
    if (!llvm::all_of(Set.Casts, IsSameCast) || !llvm::all_of(Set.Holders, IsSameSlot))
      return;
    for (const auto &[From, First, How] : Set.evidence()) {
      const Carrier *Next = First.To.carrier();
      if (From.IsBoxed || How.isMoved() || How.is(Way::Nested) || !Next || !ToC.contains(&First) ||
          (Next->key() != Slot->key() && Set.Addresses.size() > 1))
        continue;
      Cast Found = castBetween(From, InC->Type);
      Found.InC = InC->Step.Where;
      add(Found, First.Where);
    }
  }

  /// Finds the addresses of slices and strings that go to C. Such an address is valid as user data,
  /// so it is left out if some cast takes it back.
  void addHeaders(const Reaches &Reached) {
    // One callback may serve the slices of all pointer types.
    const auto KindOf = [](const GoType &Type) {
      return Type.Kind == GoKind::Slice && Type.Element && Type.Element->Kind == GoKind::Pointer
                 ? "[]*"
                 : StringRef(Type.Name);
    };
    StringSet<> TakenBack;
    llvm::DenseSet<const AddressFlow *> ReadAsHeader;
    for (const AddressFlow &Step : Snapshot.Go.Flows)
      if (const Pointee *To = Step.To.pointee(); To && To->Go && Step.From.carrier())
        TakenBack.insert(KindOf(*To->Go));
    const auto StartsWithPointer = [&](const CastStep &Cast) {
      const GoType *First = &typeAt(Cast.Type);
      while (!First->Fields.empty())
        First = First->Fields.front().Type;
      return First->PointerBytes > 0 || First->Kind == GoKind::Uintptr;
    };
    for (const AddressSet &Set : Reached.Sets)
      if (llvm::any_of(Set.Casts, StartsWithPointer))
        for (const Address &Given : Set.Addresses)
          ReadAsHeader.insert(&Given.First);
    for (const AddressFlow *Step : ToC) {
      const Pointee &From = *Step->From.pointee();
      // For a package without cgo, only the step says whether its file is in this build.
      const bool IsForOtherBuild = !Snapshot.packageOf(Step->Where.File) && !Step->How.isEvidence();
      if (!From.Go || From.IsBoxed || IsForOtherBuild || TakenBack.contains(KindOf(*From.Go)) ||
          ReadAsHeader.contains(Step) ||
          (From.Go->Kind != GoKind::Slice && From.Go->Kind != GoKind::String))
        continue;
      Cast Found = castBetween(From, From);
      Found.Kind = CastKind::HeaderToVoid;
      for (const Location &Where :
           Step->Sites.empty() ? ArrayRef(Step->Where) : ArrayRef(Step->Sites))
        add(Found, Where);
    }
  }

  void addSizedUses() {
    for (const SizedUse &Use : Snapshot.Go.SizedUses) {
      const GoType *Type = Use.Result;
      for (const SizedOperand &Next : Use.Operands)
        Type = Type ? Type : Next.Type;
      for (const SizedOperand &Next : Use.Operands)
        Type = Type ? Type : Next.Bytes.Measured;
      if (!Type)
        continue;
      Cast Found{{}, &Snapshot.Target, Type, Type};
      Found.Sized = &Use;
      Found.Kind = CastKind::Sized;
      add(Found, Use.Where);
      if (Use.Result && Use.Operands.size() == 2 && Use.Operands.front().Type)
        addStep(Use);
    }
  }

  /// A cast between two structs also casts the pointers in them.
  void addPointerFields(const GoMirror &Mirror) {
    for (const Link &Partners : Mirror.Match.Links) {
      const CType &Member = *Mirror.Match.C[Partners.C.front()].Member->Type;
      const Slot &InGo = Mirror.Match.Go[Partners.Go.front()];
      const GoType &Field = *InGo.Field->Type;
      if (Partners.Basis != LinkBasis::Name || InGo.IsPart || Member.Kind != CKind::Pointer ||
          Field.Kind != GoKind::Pointer || !Field.Element ||
          !Field.Element->withoutArrays().isNumber() || Member.Element->withoutArrays().isRecord())
        continue;
      Cast Found{{}, &Snapshot.Target, &Snapshot.cgo(*Member.Element), Field.Element};
      Found.Kind = CastKind::PointerField;
      std::tie(Found.Owner, Found.Field) = std::pair(Mirror.Type, InGo.Top);
      add(Found, Mirror.Declaration->placeOfField(InGo.Top));
    }
  }

  void addAllocations() {
    std::set<Location> Done;
    for (const AddressFlow &Step : Snapshot.Go.Flows)
      if (const Pointee *To = Step.To.pointee())
        for (const Location &Where : Step.Sites)
          if (const GoCastSite *Text = textAt(Where);
              Text && Text->Room && Done.insert(Where).second)
            add({{},
                 &Snapshot.Target,
                 Text->Room,
                 &typeAt(*To),
                 To->IsMany,
                 true,
                 true,
                 To->IsWhole},
                Where);
  }

private:
  /// Where the steps out of a variable lead.
  struct Exits {
    const Pointee *Type = nullptr;
    bool HasSeveralTypes = false;
    bool HasCarrier = false;

    void add(const FlowEnd &To) {
      HasCarrier |= To.carrier() != nullptr;
      HasSeveralTypes |= Type && To.pointee() && !To.pointee()->hasTypeOf(*Type);
      Type = Type ? Type : To.pointee();
    }
  };

  const GoType &typeAt(const Pointee &End) const { return End.C ? Snapshot.cgo(*End.C) : *End.Go; }

  Cast castBetween(const Pointee &From, const Pointee &To) const {
    Cast Found{
        {},    &Snapshot.Target, &typeAt(From), &typeAt(To), From.IsMany || To.IsMany, From.IsExact,
        false, To.IsWhole,       From.Owner,    From.Field};
    Found.IsLaterElement = From.IsLaterElement;
    return Found;
  }

  /// Adds a cast of an address that is moved by whole elements, of either type. Such an address
  /// still points to its original type.
  void addStep(const SizedUse &Use) {
    const Amount &Stride = Use.Operands.back().Bytes;
    const GoType &From = elementOf(*Use.Operands.front().Type);
    const bool IsByFrom = Stride.unit() == From.Size;
    const bool IsByTo = Stride.unit() == elementOf(*Use.Result).Size && !isRecord(From);
    // A lone field may only mark where something else starts.
    const bool IsLone = Use.Operands.front().Taken.IsExact && &From == Use.Operands.front().Type;
    if (Stride.Variables == 0 || Stride.unit() == 1 || !(IsByFrom || IsByTo) || IsLone)
      return;
    Cast Found{{}, &Snapshot.Target, &From, Use.Result};
    Found.IsDereferenced = Use.IsDereferenced && IsByFrom;
    Found.IsMany = !Found.IsDereferenced;
    Found.Sized = &Use;
    add(Found, Use.Where);
  }

  const GoCastSite *textAt(const Location &Where) const {
    const auto Found = Snapshot.Go.CastSites.find(Where);
    return Found == Snapshot.Go.CastSites.end() ? nullptr : &Found->second;
  }

  void add(Cast Found, const Location &Where) {
    const bool IsInCaller = Found.Kind == CastKind::HeaderToVoid && !Snapshot.packageOf(Where.File);
    if (!Found.From->isKnown() || !Found.To->isKnown() ||
        !(IsInCaller ? Snapshot.isRequested(Where) : Snapshot.isBuilt(Where)) ||
        Snapshot.mayBeMisread(Where))
      return;
    Found.Where = Where;
    Found.Text = Found.Sized ? nullptr : textAt(Where);
    Into[llvm::sys::path::parent_path(Where.File).str()].push_back(std::move(Found));
  }

  const TargetSnapshot &Snapshot;
  std::map<std::string, std::vector<Cast>> &Into;
  StringMap<Exits> ExitsOf;
  /// The steps by which an address loses its type on a short way to C.
  llvm::SetVector<const AddressFlow *> ToC;
};

} // namespace

std::map<std::string, std::vector<Cast>> castsByFolder(const PairedProject &Pairing) {
  std::map<std::string, std::vector<Cast>> Casts;
  for (const auto &[Snapshot, Reached] : llvm::zip_equal(Pairing.Snapshots, Pairing.Reached)) {
    CastCollector Collector(*Snapshot, Casts);
    for (const AddressSet &Set : Reached.Sets) {
      Collector.addSet(Set);
      Collector.addCastInC(Set);
    }
    Collector.addAllocations();
    Collector.addHeaders(Reached);
    Collector.addSizedUses();
    for (const SharedStruct &Struct : Pairing.Structs.all())
      for (const StructInstance &Instance : Struct.Instances)
        for (const GoMirror &Mirror : Instance.Mirrors)
          if (Instance.Snapshot == Snapshot.get() && Mirror.Header == HeaderKind::None)
            Collector.addPointerFields(Mirror);
  }
  for (auto &[Folder, InFolder] : Casts)
    for (Cast &Site : InFolder)
      Site.TargetCount = llvm::count_if(
          Pairing.Snapshots, [&](const auto &Snapshot) { return Snapshot->isBuilt(Site.Where); });
  return Casts;
}

} // namespace cgotidy
