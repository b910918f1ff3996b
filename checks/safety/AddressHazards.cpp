#include "checks/pairing/Leaves.h"
#include "checks/safety/Hazards.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include "llvm/ADT/MapVector.h"

namespace cgotidy {
namespace {

/// A type and the first fields nested in it, which all start at one address; outermost first.
struct Chain {
  struct Level {
    const CType *C = nullptr;
    const GoType *Go = nullptr;
    /// The field that leads to the next level.
    unsigned Field = 0;

    StringRef id() const { return C ? C->Id : Go->DeclarationId; }
  };
  std::vector<Level> Levels;
};

void appendChains(Chain Head, const CType *C, const GoType *Go, std::vector<Chain> &Chains) {
  if (Go && Go->withoutArrays().FromC)
    return appendChains(std::move(Head), Go->withoutArrays().FromC, nullptr, Chains);
  Head.Levels.push_back({C ? &C->withoutArrays() : nullptr, Go ? &Go->withoutArrays() : nullptr});
  const Chain::Level Last = Head.Levels.back();
  Chains.push_back(Head);
  for (unsigned Index = 0;
       Last.C && Index < Last.C->Members.size() && Last.C->Members[Index].BitOffset == 0; ++Index) {
    Head.Levels.back().Field = Index;
    appendChains(Head, Last.C->Members[Index].Type, nullptr, Chains);
  }
  for (unsigned Index = 0;
       Last.Go && Index < Last.Go->Fields.size() && Last.Go->Fields[Index].Offset == 0; ++Index) {
    Head.Levels.back().Field = Index;
    appendChains(Head, nullptr, Last.Go->Fields[Index].Type, Chains);
  }
}

std::vector<Leaf> leavesOf(const CType *C, const GoType *Go) {
  std::vector<Leaf> Leaves;
  C ? appendLeaves(*C, 0, Leaves) : appendLeaves(*Go, 0, Leaves);
  return Leaves;
}

/// Whether a pointer to this type says nothing about the memory behind it, as `void *` does.
bool isOpaque(const Referent &Type) {
  if (Type.C)
    return Type.C->Kind == CKind::Void || Type.C->Kind == CKind::Pointer ||
           (Type.C->isRecord() && Type.C->Size == 0);
  return Type.Go->isKnown() && (Type.Go->Size == 0 || Type.Go->Kind == GoKind::UnsafePointer);
}

class AddressJudge {
public:
  AddressJudge(const TargetSnapshot &Snapshot, const SharedStructs &Structs, Restrictions &Into)
      : Snapshot(Snapshot), Structs(Structs), Into(Into) {
    for (const SharedStruct &Struct : Structs.all())
      for (const MirrorSightings &Sightings : mirrorsOf(Struct))
        MirroredBy[Sightings.declarationId()] = Struct.id();
  }

  void judge(const AddressSet &Set) {
    Addresses From;
    Casts To;
    for (const Address &Given : Set.Addresses)
      if (Given.Type.TypeError.empty())
        From.push_back(&Given);
    for (const CastStep &Cast : Set.Casts)
      if (Cast.Type.TypeError.empty())
        To.push_back(&Cast);
    if (From.empty() || To.empty())
      return;
    pinFirstFields(From, To);
    judgePointerViews(From, To);
    noteHandles(From, To);

    StringSet<> Held;
    llvm::DenseSet<const CType *> HeldNumbers;
    for (const Address &Given : Set.Addresses) {
      const Referent Type(Given.Type);
      Held.insert(identity(Type));
      // Bytes do not count, since a cast to them is how code looks into any type.
      if (Type.C && Type.id().empty() && Type.C->Size > 1)
        HeldNumbers.insert(Type.C);
    }
    for (const Address *Given : From)
      if (Given->How.is(Way::Shifted))
        forbid(Referent(Given->Type),
               {To.front()->Step.Where, "a number is added to its address to reach a field here"});
    llvm::erase_if(From, [](const Address *Given) {
      return Given->How.is(Way::Shifted) || isOpaque(Referent(Given->Type));
    });

    // A container that holds several types may give each value back as its own type, but nothing
    // proves that. So a cast to one of the types that went in is only a doubt, and not a hazard.
    Casts GivenBack;
    Casts Others;
    for (const CastStep *Cast : To)
      if (const Referent Type(Cast->Type); !isOpaque(Type))
        (!Set.IsDirect &&
                 (!Type.id().empty() || Cast->Type.IsAlternative || HeldNumbers.contains(Type.C)) &&
                 Held.contains(identity(Type))
             ? GivenBack
             : Others)
            .push_back(Cast);
    std::array<Addresses, 2> ByDoubt;
    for (const Address *Given : From)
      ByDoubt[Given->Type.IsAlternative].push_back(Given);
    judgeViews(ByDoubt[0], Others, Exposure::Hazard);
    judgeViews(ByDoubt[1], Others, Exposure::Unaccounted);
    judgeViews(From, GivenBack, Exposure::Unaccounted);
    pinFirstMembers(From, GivenBack);
    pinCommonStarts(From, GivenBack);
  }

  /// A pointer to an incomplete or empty type carries addresses as a `void *` does.
  void judgeHandles() {
    for (const auto &[Name, Set] : std::exchange(Handles, {}))
      judge(Set);
  }

private:
  using Addresses = std::vector<const Address *>;
  using Casts = std::vector<const CastStep *>;

  void forbid(const Referent &Type, const Note &Why, Exposure Kind = Exposure::Hazard) {
    Type.C ? Into.exposeDeep(Kind, *Type.C, Why) : Into.exposeDeep(Kind, *Type.Go, Why);
  }

  /// A view as bytes or numbers has no pointers, so it is not seen to reach what the struct points
  /// to.
  void exposeAs(const Referent &Type, const Referent &Other, const Note &Why, Exposure Kind) {
    if (Type.C && Other.id().empty())
      return Into.exposeDeep(Kind, *Type.C, Why, Exposure::Unaccounted);
    forbid(Type, Why, Kind);
  }

  void noteHandles(const Addresses &From, const Casts &To) {
    const auto NameOf = [](const Pointee &End) {
      const Referent Type(End);
      return (Type.C ? Type.C->isIncomplete() : Type.Go->isKnown() && Type.Go->Size == 0)
                 ? Type.name()
                 : "";
    };
    std::set<std::string> Done;
    for (const CastStep *Cast : To)
      if (const std::string Name = NameOf(Cast->Type); !Name.empty() && Done.insert(Name).second)
        for (const Address *Given : From)
          if (NameOf(Given->Type).empty())
            Handles[Name].Addresses.push_back(*Given);
    Done.clear();
    for (const Address *Given : From)
      if (const std::string Name = NameOf(Given->Type); !Name.empty() && Done.insert(Name).second)
        for (const CastStep *Cast : To)
          if (NameOf(Cast->Type).empty())
            Handles[Name].Casts.push_back(*Cast);
  }

  /// The id of the C struct that a type is, or mirrors.
  StringRef identity(const CType *C, const GoType *Go) const {
    if (C)
      return Structs.originalOf(Structs.real(*C, Snapshot).Id);
    const auto Found = MirroredBy.find(Go->DeclarationId);
    return Found == MirroredBy.end() ? StringRef(Go->DeclarationId) : Found->second;
  }
  StringRef identity(const Referent &Type) const { return identity(Type.C, Type.Go); }

  /// Pins a first field whose address is cast to the type of the struct that holds it.
  void pinFirstFields(const Addresses &From, const Casts &To) {
    StringMap<const CastStep *> ByIdentity;
    for (const CastStep *Cast : To)
      ByIdentity.try_emplace(identity(Referent(Cast->Type)), Cast);
    for (const Address *Given : From)
      if (const GoType *Owner = Given->Type.Field == 0 ? Given->Type.Owner : nullptr)
        if (const CastStep *Cast = ByIdentity.lookup(identity(Owner->FromC, Owner)))
          Into.pin(*Owner, 0,
                   {Cast->Step.Where, "its address is used as that of the whole struct here"});
  }

  /// Judges casts that read a struct as a pointer, as in `*(void **)node`. If only one pointer is
  /// read and the struct starts with one, that member is pinned. Otherwise no field may move.
  void judgePointerViews(const Addresses &From, const Casts &To) {
    const auto IsOfPointer = [](const CastStep *Cast) {
      const Referent Type(Cast->Type);
      return Type.Indirections > 0 || (Type.Go && Type.Go->Kind == GoKind::UnsafePointer);
    };
    auto Views = llvm::to_vector(llvm::make_filter_range(To, IsOfPointer));
    llvm::sort(Views, [](const CastStep *A, const CastStep *B) {
      return std::pair(A->Type.IsWhole, A) < std::pair(B->Type.IsWhole, B);
    });
    for (const Address *Given : Views.empty() ? Addresses() : From) {
      const Referent Type(Given->Type);
      if (Type.id().empty() || Type.Indirections > 0 || Given->How.is(Way::Nested) ||
          Given->Type.IsBoxed)
        continue;
      const CastStep &Cast = *Views.front();
      if (!Cast.Type.IsWhole || !pinFirstPointer(Type, Cast.Step.Where))
        forbid(Type, {Cast.Step.Where, "its memory is read as pointers here"});
    }
  }

  void pinChain(const Chain &Way, const Location &Where) {
    const Note Why{Where, "it is reached by a cast here"};
    for (const Chain::Level &Level : llvm::drop_end(Way.Levels))
      Level.C ? Into.pin(*Level.C, Level.Field, Why) : Into.pin(*Level.Go, Level.Field, Why);
  }

  bool pinFirstPointer(const Referent &Outer, const Location &Where) {
    std::vector<Chain> Chains;
    appendChains({}, Outer.C, Outer.Go, Chains);
    const Chain::Level &Last = Chains.back().Levels.back();
    pinChain(Chains.back(), Where);
    return Last.C ? Last.C->Kind == CKind::Pointer : Last.Go->PointerBytes > 0;
  }

  /// If Outer starts with an Inner, at any depth, pins the members that lead to it and returns
  /// true.
  bool pinFirstMember(const Referent &Outer, const Referent &Inner, bool MayBeScalar,
                      const Location &Where) {
    std::vector<Chain> Chains;
    appendChains({}, Outer.C, Outer.Go, Chains);
    const auto Found = llvm::find_if(Chains, [&](const Chain &Candidate) {
      const Chain::Level &Last = Candidate.Levels.back();
      if (!identity(Inner).empty())
        return identity(Last.C, Last.Go) == identity(Inner);
      return MayBeScalar && Last.id().empty() &&
             leavesAgree(leavesOf(Last.C, Last.Go), leavesOf(Inner.C, Inner.Go));
    });
    if (Found == Chains.end())
      return false;
    pinChain(*Found, Where);
    // A pointer to a first struct may be indexed, to reach the like ones after it.
    if (const auto &Levels = Found->Levels; Levels.size() > 1 && !identity(Inner).empty())
      Into.edit(Levels[Levels.size() - 2].id()).RunStarts.insert(Levels[Levels.size() - 2].Field);
    return true;
  }

  /// Whether one type is the other, or starts with it. Pins the members that must stay first for
  /// that to remain true.
  bool isSameStart(const Address &Given, const CastStep &Cast) {
    const Referent From(Given.Type);
    const Referent To(Cast.Type);
    const bool IsOwnDeclaration = From.C && To.C && From.C->Name == To.C->Name &&
                                  (From.C->isIncomplete() || To.C->isIncomplete());
    if (identity(From) == identity(To) || IsOwnDeclaration)
      return true;
    if (From.C && To.C && From.C->Name == To.C->Name) {
      const Note Why{Cast.Step.Where, "it is taken for a second definition of it here"};
      if (restrictAsTwins(*From.C, *To.C, Why, Structs, Into))
        return restrictAsTwins(*To.C, *From.C, Why, Structs, Into);
    }
    return !Given.How.is(Way::Stepped) &&
           (pinFirstMember(From, To, Cast.Type.IsWhole && !To.IsMany, Cast.Step.Where) ||
            pinFirstMember(To, From, false, Cast.Step.Where));
  }

  /// Exposes both types wherever an address is cast to a type that does not match. An address that
  /// has had one mismatch is not exposed again, which avoids judging every pair.
  void judgeViews(Addresses Open, const Casts &To, Exposure Kind) {
    const std::string Is = Kind == Exposure::Hazard ? " is " : " may be ";
    const auto Describe = [](const Referent &Type) {
      return (Type.IsMany && Type.Go ? "an array of " : "") + Type.name();
    };
    Addresses Forbidden;
    for (const CastStep *Cast : To) {
      const auto Matches = [&](const Address *Given) { return isSameStart(*Given, *Cast); };
      llvm::erase_if(Open, [&](const Address *Given) {
        if (Matches(Given))
          return false;
        exposeAs(Referent(Given->Type), Referent(Cast->Type),
                 {Cast->Step.Where,
                  "its memory" + Is + "read as " + Describe(Referent(Cast->Type)) + " here"},
                 Kind);
        Forbidden.push_back(Given);
        return true;
      });
      if (const auto Under = llvm::find_if_not(Forbidden, Matches); Under != Forbidden.end())
        exposeAs(Referent(Cast->Type), Referent((*Under)->Type),
                 {Cast->Step.Where,
                  "it" + Is + "laid over " + Describe(Referent((*Under)->Type)) + " here"},
                 Kind);
    }
  }

  /// The ids of the structs nested at the start of the type, and "" if a scalar starts there.
  StringSet<> leadingParts(const Pointee &End) const {
    const Referent Type(End);
    std::vector<Chain> Chains;
    appendChains({}, Type.C, Type.Go, Chains);
    StringSet<> Parts;
    for (const Chain &Next : llvm::drop_begin(Chains))
      Parts.insert(identity(Next.Levels.back().C, Next.Levels.back().Go));
    return Parts;
  }

  void pinFirstMembers(const Addresses &From, const Casts &To) {
    // One address and one cast are enough for each struct. All scalars have the empty id, so every
    // cast to a scalar is kept.
    StringMap<const Address *> Given;
    StringMap<Casts> Taken;
    for (const Address *Next : From)
      if (!Next->How.is(Way::Stepped))
        Given.try_emplace(identity(Referent(Next->Type)), Next);
    for (const CastStep *Cast : To)
      if (const StringRef Id = identity(Referent(Cast->Type)); Id.empty() || !Taken.contains(Id))
        Taken[Id].push_back(Cast);
    for (const Address *Outer : From)
      for (const auto &Part : leadingParts(Outer->Type))
        for (const CastStep *Cast : Taken.lookup(Part.first()))
          isSameStart(*Outer, *Cast);
    for (const CastStep *Outer : To)
      for (const auto &Part : leadingParts(Outer->Type))
        if (const Address *Inner = Given.lookup(Part.first()))
          isSameStart(*Inner, *Outer);
  }

  /// Pins the leading members that two structs in one `void *` have in common, since code may read
  /// those to tell the structs apart.
  void pinCommonStarts(const Addresses &From, const Casts &To) {
    const auto ForEachStart = [](const Referent &Type, function_ref<void(size_t, unsigned)> Visit) {
      llvm::hash_code Names = 0;
      for (unsigned Index = 0; Index < (Type.C ? Type.C->Members.size() : Type.Go->Fields.size());
           ++Index) {
        Names = llvm::hash_combine(
            Names,
            StringRef(Type.C ? Type.C->Members[Index].Name : Type.Go->Fields[Index].Name).lower());
        Visit(Names, Index);
      }
    };
    // Maps a hash of the leading members' names to the structs that start so. Keeping two is
    // enough: at least one of them differs from any struct that is looked up.
    using Starts = std::map<size_t, llvm::SmallMapVector<StringRef, const Location *, 2>>;
    const auto Add = [&](const Referent &Type, const Location *Cast, Starts &Side) {
      ForEachStart(Type, [&](size_t Names, unsigned /*Index*/) {
        if (Side[Names].size() < 2)
          Side[Names].insert({identity(Type), Cast});
      });
    };
    const auto Pin = [&](const Referent &Type, const Location *OwnCast, Starts &OtherSide) {
      ForEachStart(Type, [&](size_t Names, unsigned Index) {
        for (const auto &[Other, Cast] : OtherSide[Names]) {
          const Note Why{*(OwnCast ? OwnCast : Cast),
                         "another struct that starts alike reaches the same cast here"};
          if (Other != identity(Type))
            Type.C ? Into.pin(*Type.C, Index, Why) : Into.pin(*Type.Go, Index, Why);
        }
      });
    };
    if (To.empty())
      return;
    Starts Given;
    Starts Taken;
    for (const CastStep *Cast : To)
      Add(Referent(Cast->Type), &Cast->Step.Where, Taken);
    for (const Address *Next : From) {
      Add(Referent(Next->Type), nullptr, Given);
      Pin(Referent(Next->Type), nullptr, Taken);
    }
    for (const CastStep *Cast : To)
      Pin(Referent(Cast->Type), &Cast->Step.Where, Given);
  }

  const TargetSnapshot &Snapshot;
  const SharedStructs &Structs;
  Restrictions &Into;
  StringMap<StringRef> MirroredBy;
  std::map<std::string, AddressSet> Handles;
};

} // namespace

void restrictByAddresses(const TargetSnapshot &Snapshot, const Reaches &Reached,
                         const SharedStructs &Structs, Restrictions &Into) {
  AddressJudge Judge(Snapshot, Structs, Into);
  for (const AddressSet &Set : Reached.Sets)
    Judge.judge(Set);
  Judge.judgeHandles();
}

} // namespace cgotidy
