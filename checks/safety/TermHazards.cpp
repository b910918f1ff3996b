// Checks each use of a term against the table of harmless uses (HarmlessUses.h), and checks that
// each count of bytes follows from the type of the memory that it is applied to.

#include "checks/facts/KnownFunctions.h"
#include "checks/safety/HarmlessUses.h"
#include "checks/safety/Hazards.h"

namespace cgotidy {

namespace {

using FramedPlace = std::pair<Location, Frame>;

/// An allocator may clear the memory before its caller gives that a type.
bool ignoresMemory(Effect Call) {
  return Call == Effect::Allocates || Call == Effect::Frees || Call == Effect::SetsBytes;
}

class TermJudge {
public:
  TermJudge(const SharedStructs &Structs, const OwnershipJudge &Owners, Restrictions &Into)
      : Structs(Structs), Owners(Owners), Into(Into) {
    for (const SharedStruct &Struct : Structs.all()) {
      for (const MirrorSightings &Sightings : mirrorsOf(Struct)) {
        Mirrored.insert(Struct.id());
        Mirrored.insert(Sightings.declarationId());
      }
      const ArrayRef<CMember> Members = Struct.Definition->Type->Members;
      for (size_t Next = 1; Next < Members.size() && Struct.Owned.Kind != Owner::Frozen; ++Next)
        if (const CMember &Part = Members[Next - 1];
            Part.Type->isRecord() && !Part.Type->Members.empty() &&
            Part.end() == Members[Next].offset() &&
            mayContinue(*Members[Next].Type, *Part.Type->Members.back().Type))
          ContinuedIn[Part.Type->Id].push_back(Struct.Definition->Type);
    }
  }

  /// Whether the type is one that a fix may change, or holds such a one by value.
  bool isWanted(const Term &Value) {
    const auto [Entry, IsNew] =
        Wanted.try_emplace(Value.C ? static_cast<const void *>(Value.C) : Value.Go);
    if (!IsNew)
      return Entry->second;
    const SharedStruct *Struct = Structs.find(identity(Value));
    const bool Is =
        ContinuedIn.contains(identity(Value)) ||
        (Struct && (Struct->Owned.Kind != Owner::Frozen || Mirrored.contains(Struct->id()))) ||
        llvm::any_of(partsOf(Value), [&](const Term &Part) { return isWanted(Part); });
    return Wanted[Value.C ? static_cast<const void *>(Value.C) : Value.Go] = Is;
  }

  void judge(const TermUse &Use) {
    if (Use.Step.What == Form::Copied && Use.Place->Kind == CarrierKind::Field)
      return judgeField(Use);
    if (Use.Step.What == Form::Passed && effectOf(*Use.Place) == Effect::Atomic64) {
      for (const ArrivedTerm &Arrived : Use.Terms)
        if (Arrived.Value.What == Term::Kind::Address)
          pinAtomic(Arrived.Value, Use.Where);
      if (Use.Place->Slot == 0)
        return;
    }
    const auto KeyOf = [&](const ArrivedTerm &Arrived) {
      const auto &[Value, How] = Arrived;
      return std::tuple(Value.What, identity(Value),
                        Value.What == Term::Kind::Size ? 0 : shapeOf(Value).Offset,
                        How.Traits & (Way::Reduced | Way::Derived));
    };
    llvm::SmallDenseSet<std::invoke_result_t<decltype(KeyOf), const ArrivedTerm &>> Others;
    for (const ArrivedTerm &Other : Use.Others)
      Others.insert(KeyOf(Other));
    for (const ArrivedTerm &Arrived : Use.Terms) {
      const bool IsAmongThem = !Others.empty() && Others.contains(KeyOf(Arrived));
      const Demand Asked = demandOf(Arrived, Use,
                                    !IsAmongThem        ? Counterparts::None
                                    : Others.size() > 1 ? Counterparts::Some
                                                        : Counterparts::All);
      if (Asked.What == Demand::Level::ForOwnMemory)
        Counts[{Use.Where, Use.In}].push_back(Arrived);
      if (Asked.What == Demand::Level::ForOwnMemory &&
          !(Use.Step.What == Form::Passed && ignoresMemory(effectOf(*Use.Place))))
        CountsForMemory.insert({Use.Where, Use.In});
      if (Asked.What == Demand::Level::ForOwnMemory && Use.MayBeNumber)
        CountsWithNumbers.insert({Use.Where, Use.In});
      meet(Asked, Arrived, Use.Where);
    }
  }

  /// `memset(&a, 0, n)` is harmless only if `n` follows from the size of `a`, and of nothing else.
  void judgeCounts(const Reaches &Reached) {
    std::map<FramedPlace, std::pair<const Carrier *, std::vector<Term>>> Memory, Joined;
    for (const AddressSet &Set : Reached.Sets)
      for (const Holder &Site : Set.Holders)
        for (const Address &Given : Set.Addresses)
          if (Site.Slot.Kind == CarrierKind::CountedArgument && Given.Type.TypeError.empty()) {
            const Referent Type(Given.Type);
            BesideNumbers.insert(identity({Term::Kind::Size, Type.C, Type.Go}));
          } else if (Site.Slot.Kind == CarrierKind::Measured && Given.Type.TypeError.empty()) {
            const Referent Type(Given.Type);
            auto &[Slot, Types] =
                (Site.Slot.Slot == JoinedSlot ? Joined : Memory)[{Site.Where, Site.InFrame}];
            Slot = &Site.Slot;
            // Memory that holds pointers gets an empty term, since no struct's size is right for
            // it.
            Types.push_back(Type.Indirections > 0 || Given.How.is(Way::Nested)
                                ? Term()
                                : Term{Term::Kind::Size, Type.C, Type.Go});
          }
    // Memory from code that is not read, such as a mapping, may be anything but a fresh block.
    const auto IsUnknown = [](const Holder &Giver) {
      return !ignoresLayout(effectOf(Giver.Slot)) &&
             !knownFunctionOf(Giver.Slot).hasAny(Role::Returned);
    };
    for (const AddressSet &Set : Reached.Sets)
      if (llvm::any_of(Set.Unread, IsUnknown))
        for (const Holder &Site : Set.Holders)
          if (Site.Slot.Slot == JoinedSlot)
            if (const auto Copy = Joined.find({Site.Where, Site.InFrame}); Copy != Joined.end())
              Copy->second.second.emplace_back();
    for (const auto &[Where, Site] : Memory)
      judgeCount(Where, *Site.first, Site.second, Counts[Where]);
    for (const FramedPlace &Place : CountsForMemory)
      for (const ArrivedTerm &Arrived :
           Memory.count(Place) == 0 ? ArrayRef(Counts[Place]) : ArrayRef<ArrivedTerm>())
        expose(Exposure::Unaccounted, Arrived.Value,
               {Place.first,
                "its layout gives a count or a distance here, in memory of no known type"},
               /*IsInC=*/true);
    for (const auto &[Place, Site] : Joined)
      judgeCopy(Place.first, *Site.first, Site.second);
  }

private:
  /// The id of the C struct that a type is, or mirrors.
  StringRef identity(const Term &Value) const {
    if (!Value.Go)
      return Value.C ? Structs.originalOf(Value.C->Id) : "";
    const std::vector<const CType *> Records = Structs.recordsBehind(*Value.Go);
    return Records.empty() ? Value.Go->DeclarationId : Records.front()->Id;
  }

  /// The bases, and the structs and unions among the first Count members.
  static std::vector<Term> partsOf(const Term &Value, size_t Count = SIZE_MAX) {
    std::vector<Term> Parts;
    for (const CType *Base : Value.C ? ArrayRef(Value.C->Interface) : ArrayRef<const CType *>())
      if (Base->isRecord())
        Parts.push_back({Value.What, Base});
    for (const CMember &Member :
         Value.C ? ArrayRef(Value.C->Members).take_front(Count) : ArrayRef<CMember>())
      if (const CType &Part = Member.Type->withoutArrays(); Part.isRecord())
        Parts.push_back({Value.What, &Part});
    for (const GoField &Field :
         Value.Go ? ArrayRef(Value.Go->Fields).take_front(Count) : ArrayRef<GoField>())
      if (const GoType &Part = Field.Type->withoutArrays(); !Part.id().empty())
        Parts.push_back({Value.What, Part.FromC, Part.FromC ? nullptr : &Part});
    return Parts;
  }

  /// Exposes the struct and those that it holds by value. What it only points to does not affect
  /// its layout. With IsInC, a mirror's C struct is exposed in place of the mirror.
  void expose(Exposure Kind, const Term &Value, const Note &Why, bool IsInC = false,
              StringRef Outer = "") {
    const std::string &Id = Value.C ? Value.C->Id : Value.Go->DeclarationId;
    StringSet<> &Reasons = Exposed[{Id, static_cast<unsigned>(Kind) << 1 | IsInC}];
    if (Reasons.size() >= MaxPlaces || !Reasons.insert(Why.Message + Why.Where.File).second)
      return;
    Into.expose(Kind, IsInC && Structs.find(identity(Value)) ? identity(Value) : Id,
                Outer.empty() ? Why : asPartOf(Outer, Why));
    for (const Term &Part : partsOf(Value))
      expose(Kind, Part, Why, IsInC,
             !Outer.empty() ? Outer : StringRef(Value.C ? Value.C->Name : Value.Go->Name));
  }

  void resizeOnlyBy(uint64_t Step, const Term &Value) {
    if (const RecordDefinition *Record = Structs.definitionOf(identity(Value)))
      return Into.resizeOnlyBy(Step, *Record->Type);
    for (const Term &Part : partsOf(Value))
      resizeOnlyBy(Step, Part);
  }

  void pin(const Term &Value, unsigned Member, const Note &Why) {
    Value.C ? Into.pin(*Value.C, Member, Why) : Into.pin(*Value.Go, Member, Why);
  }

  /// Pins the operand of a 64-bit atomic call, and every field before it. On 32-bit targets only
  /// those fields keep it aligned, so none of them may move or change its size.
  void pinAtomic(const Term &Value, const Location &Where) {
    const Note Why{Where, "sync/atomic needs a 64-bit field to stay aligned here"};
    Into.edit(Value.C ? Value.C->Id : Value.Go->DeclarationId).NeedsAlignedSize = true;
    for (unsigned Index = 0; Index <= Value.Member; ++Index)
      pin(Value, Index, Why);
    for (const Term &Part : partsOf(Value, Value.Member))
      expose(Exposure::Hazard, Part, Why);
  }

  /// Pins the last member, since bytes that are allocated past the struct may be used as more of
  /// it.
  void pinTail(Term Value, Way How, const Location &Where) {
    const size_t Count = Value.C ? Value.C->Members.size() : Value.Go->Fields.size();
    if (Count == 0)
      return;
    Value.Member = Count - 1;
    const MemberShape Last = shapeOf(Value);
    // In `n * sizeof(T) + k` the elements have no room between them, so a last scalar is no tail.
    if (Last.IsArray || Last.IsRecord || !How.is(Way::Scaled))
      pin(Value, Value.Member, {Where, "more than its size is used here, perhaps as a tail"});
    if (const std::vector<Term> Parts = partsOf(Value); Last.IsRecord && !Parts.empty())
      pinTail(Parts.back(), How, Where);
  }

  void meet(const Demand &Asked, const ArrivedTerm &Arrived, const Location &Where) {
    using Level = Demand::Level;
    const Term &Value = Arrived.Value;
    const Note Why{Where, Asked.Why};
    if (Asked.PinsMember)
      Value.What == Term::Kind::Size ? pinTail(Value, Arrived.How, Where)
                                     : pin(Value, Value.Member, Why);
    if (Asked.SizeStep > 1)
      resizeOnlyBy(Asked.SizeStep, Value);
    if (Asked.JoinsRun)
      Into.edit(Value.C ? Value.C->Id : Value.Go->DeclarationId).RunStarts.insert(Value.Member);
    // A term that came by a far way may not really get here, so it gives a doubt and not a hazard.
    if (Asked.What == Level::Dependent && !Arrived.How.is(Way::Far))
      expose(Exposure::Hazard, Value, Why);
    else if (Asked.What >= Level::DoubtInC)
      expose(Exposure::Unaccounted, Value, Why, Asked.What == Level::DoubtInC);
    else if (Asked.What == Level::Printed)
      expose(Exposure::SizePrinted, Value, Why);
    if (Asked.What >= Level::DoubtInC && Value.What == Term::Kind::Address &&
        shapeOf(Value).Offset + shapeOf(Value).RunSize ==
            (Value.C ? Value.C->Size : Value.Go->Size))
      for (const CType *Outer : ContinuedIn.lookup(identity(Value)))
        Into.expose(Exposure::Unaccounted, Outer->Id, Why);
  }

  /// Judges terms that are stored in a field. They are followed only to code that names the field,
  /// so they are exposed if the field's struct can also be read as a whole.
  void judgeField(const TermUse &Use) {
    const std::string &Id = Use.Place->Scope;
    const Restriction &Limit = Into.of(Id);
    const bool IsSeenWhole = Limit[Exposure::Escaped] || Limit[Exposure::InJson];
    if (!IsSeenWhole && !Limit[Exposure::Hazard] && !Mirrored.contains(Id) &&
        (!Structs.definitionOf(Id) || Owners.of(Id).Kind != Owner::Frozen))
      return;
    for (const ArrivedTerm &Arrived : Use.Terms)
      if (Arrived.Value.What != Term::Kind::Address
              ? !Arrived.How.is(Way::Part)
              : IsSeenWhole || !shapeOf(Arrived.Value).IsArray)
        expose(Exposure::Unaccounted, Arrived.Value,
               {Use.Where, "its size, or the place of a member, is stored here in a struct that "
                           "other code can read whole"},
               /*IsInC=*/true);
  }

  bool holds(const Term &Outer, StringRef Inner) const {
    return identity(Outer) == Inner ||
           llvm::any_of(partsOf(Outer), [&](const Term &Part) { return holds(Part, Inner); });
  }

  /// A copy through a `void *` is a cast, unless the memory at both ends is of one struct.
  void judgeCopy(const Location &Where, const Carrier &Site, ArrayRef<Term> Memory) {
    if (llvm::all_equal(llvm::map_range(Memory, [&](const Term &Type) { return identity(Type); })))
      return;
    for (const Term &Type : Memory)
      if (!identity(Type).empty() && isWanted(Type))
        expose(Exposure::Unaccounted, Type,
               {Where,
                "'" + Site.Name + "' may be given it here together with memory of another type"},
               /*IsInC=*/true);
  }

  void judgeCount(const FramedPlace &Place, const Carrier &Site, ArrayRef<Term> Memory,
                  ArrayRef<ArrivedTerm> Terms) {
    const Location &Where = Place.first;
    const bool Allocates = effectOfC(Site.Name) == Effect::Allocates;
    const std::string User = Site.Name.empty() ? "a distance" : "a count for '" + Site.Name + "'";
    const Note Ranked{Where, "'memcmp' ranks it by its bytes here"};
    StringSet<> InMemory;
    StringSet<> InCount;
    for (const Term &Type : Memory)
      InMemory.insert(identity(Type));
    for (const ArrivedTerm &Arrived : Terms)
      InCount.insert(identity(Arrived.Value));
    // An allocation may be typed as a struct that the measured one holds, such as its base.
    const auto IsBase = [&](const ArrivedTerm &Arrived) {
      return Allocates && Memory.size() == 1 && holds(Arrived.Value, identity(Memory.front()));
    };
    for (const Term &Type : Memory) {
      if (identity(Type).empty() || !isWanted(Type))
        continue;
      if (Site.Slot == RankedSlot)
        expose(Exposure::Hazard, Type, Ranked);
      // memcmp would see the padding that a smaller part left behind.
      if (effectOfC(Site.Name) == Effect::ComparesBytes)
        for (const Term &Part : partsOf(Type))
          resizeOnlyBy(Type.C ? Type.C->Align : Type.Go->Align, Part);
      if (Site.Slot == FixedCountSlot)
        expose(Exposure::Hazard, Type,
               {Where, "a fixed number of its bytes is copied, set or compared here"});
      // Where other memory goes with the count too, the number may well be for that.
      if (!Allocates && CountsWithNumbers.count(Place) > 0 &&
          (BesideNumbers.contains(identity(Type)) || llvm::all_of(Memory, [&](const Term &Own) {
             return !identity(Own).empty() && isWanted(Own);
           })))
        expose(Exposure::Unaccounted, Type,
               {Where, "it goes with " + User + " here that may be a plain number"});
      if (!InCount.contains(identity(Type)) && llvm::none_of(Terms, IsBase))
        expose(Exposure::Unaccounted, Type,
               {Where, "it goes with " + User + " here that does not follow from its size"});
    }
    for (const ArrivedTerm &Arrived : Terms)
      if (Site.Slot == RankedSlot)
        expose(Exposure::Hazard, Arrived.Value, Ranked);
      else if (!InMemory.contains(identity(Arrived.Value)) && !IsBase(Arrived) &&
               !(Allocates && Arrived.How.is(Way::Summed)))
        expose(Exposure::Unaccounted, Arrived.Value,
               {Where, "its layout gives " + User + " here, in memory of another type"});
  }

  const SharedStructs &Structs;
  const OwnershipJudge &Owners;
  Restrictions &Into;
  /// The C structs that have mirrors, and those mirrors.
  StringSet<> Mirrored;
  /// For a struct, those that hold it just before more of what it ends with, as `vec3 at; float w`.
  StringMap<std::vector<const CType *>> ContinuedIn;
  llvm::DenseMap<const void *, bool> Wanted;
  /// The reasons that each struct has been given for each kind of exposure.
  llvm::DenseMap<std::pair<StringRef, unsigned>, StringSet<>> Exposed;
  /// The terms in each count of bytes, size of an allocation, and distance.
  std::map<FramedPlace, std::vector<ArrivedTerm>> Counts;
  /// Among those, the places where the memory must have a type, and where a plain number may arrive
  /// too.
  std::set<FramedPlace> CountsForMemory, CountsWithNumbers;
  /// The structs whose address some call is given, without its type, beside a constant.
  StringSet<> BesideNumbers;
};

} // namespace

void restrictByTerms(const TargetSnapshot &Snapshot, const Reaches &Reached, const Linkage &Symbols,
                     const SharedStructs &Structs, const OwnershipJudge &Owners,
                     Restrictions &Into) {
  TermJudge Judge(Structs, Owners, Into);
  forEachTermUse(
      Snapshot, Symbols, Reached.Calls, [&](const Term &Value) { return Judge.isWanted(Value); },
      boundsBeside, [&](const TermUse &Use) { Judge.judge(Use); });
  Judge.judgeCounts(Reached);
}

} // namespace cgotidy
