#include "checks/pairing/Leaves.h"
#include "checks/safety/Hazards.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace cgotidy {
namespace {

/// A struct, and those that start at its address, outermost first.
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

/// Such a type says nothing about the memory behind its pointers.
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

  void judge(const Reach &Path) {
    if (Path.From->isCarrier() || Path.To->isCarrier() || !Path.From->TypeError.empty() ||
        !Path.To->TypeError.empty())
      return;
    judgeRunPastField(Path);
    judgeCast(Path);
  }

private:
  void forbid(const Referent &Type, const Note &Why) {
    Type.C ? Into.forbidDeep(*Type.C, Why) : Into.forbidDeep(*Type.Go, Why);
  }

  /// The id of the C struct that a type is, or mirrors.
  StringRef identity(const CType *C, const GoType *Go) const {
    if (C)
      return Structs.real(*C, Snapshot).Id;
    const auto Found = MirroredBy.find(Go->DeclarationId);
    return Found == MirroredBy.end() ? StringRef(Go->DeclarationId) : Found->second;
  }
  StringRef identity(const Referent &Type) const { return identity(Type.C, Type.Go); }

  void judgeRunPastField(const Reach &Path) {
    const GoType *Owner = Path.From->Owner;
    if (!Owner)
      return;
    const GoType &Field = *Owner->Fields[Path.From->Field].Type;
    const Referent To(*Path.To);
    const uint64_t Viewed = Path.To->C ? Path.To->C->Size : Path.To->Go->Size;
    const Note Why{Path.Where, "a range of its fields is used as one block here"};
    if (Path.From->Field == 0 && identity(To) == identity(Owner->FromC, Owner) &&
        !identity(To).empty())
      Into.pin(*Owner, 0, {Path.Where, "its address is used as that of the whole struct here"});
    else if (Field.Kind != GoKind::Array &&
             (Viewed > Field.Size || Path.To->IsMany || Path.IsShifted || Path.IsStepped))
      Into.forbidDeep(*Owner, Why);
  }

  /// Pins the way from Outer to a first member that is an Inner, if there is one.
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
    const Note Why{Where, "it is reached by a cast here"};
    for (const Chain::Level &Level : llvm::drop_end(Found->Levels))
      Level.C ? Into.pin(*Level.C, Level.Field, Why) : Into.pin(*Level.Go, Level.Field, Why);
    return true;
  }

  /// Two structs that share a `void *` may be told apart by how both start.
  void pinCommonStart(const Referent &A, const Referent &B, const Location &Where) {
    const auto Names = [](const Referent &Type) {
      const auto NameOf = [](const auto &Part) { return Part.Name; };
      return Type.C ? llvm::map_to_vector(Type.C->Members, NameOf)
                    : llvm::map_to_vector(Type.Go->Fields, NameOf);
    };
    const auto InA = Names(A);
    const auto InB = Names(B);
    const Note Why{Where, "another struct that starts alike reaches the same cast here"};
    for (unsigned Index = 0; Index < std::min(InA.size(), InB.size()) &&
                             StringRef(InA[Index]).equals_insensitive(InB[Index]);
         ++Index)
      for (const Referent *Type : {&A, &B})
        Type->C ? Into.pin(*Type->C, Index, Why) : Into.pin(*Type->Go, Index, Why);
  }

  void judgeCast(const Reach &Path) {
    const Referent From(*Path.From);
    const Referent To(*Path.To);
    if (From.id().empty() && To.id().empty())
      return;
    if (Path.IsShifted)
      return forbid(From, {Path.Where, "a number is added to its address to reach a field here"});
    const bool IsOwnDeclaration = From.C && To.C && From.C->Name == To.C->Name &&
                                  (From.C->isIncomplete() || To.C->isIncomplete());
    if (identity(From) == identity(To) || IsOwnDeclaration || isOpaque(From) || isOpaque(To))
      return;
    const bool IsOneScalar = Path.To->IsWhole && !To.IsMany && !Path.IsStepped;
    if (!Path.IsStepped && (pinFirstMember(From, To, IsOneScalar, Path.Where) ||
                            pinFirstMember(To, From, false, Path.Where)))
      return;

    // A container of anything gives each thing back as what it was.
    const auto IsOfCastType = [&](const FlowEnd *Other) {
      return identity(Referent(*Other)) == identity(To);
    };
    const bool MayBeGivenBack = !Path.IsDirect && (!To.id().empty() || Path.To->IsAlternative);
    if (MayBeGivenBack && llvm::any_of(*Path.SourceTypes, IsOfCastType))
      return pinCommonStart(From, To, Path.Where);
    const auto Describe = [](const Referent &Type) {
      return (Type.IsMany && Type.Go ? "an array of " : "") + Type.name();
    };
    forbid(From, {Path.Where, "its memory is read as " + Describe(To) + " here"});
    forbid(To, {Path.Where, "it is laid over " + Describe(From) + " here"});
  }

  const TargetSnapshot &Snapshot;
  const SharedStructs &Structs;
  Restrictions &Into;
  StringMap<StringRef> MirroredBy;
};

} // namespace

void restrictByAddresses(const TargetSnapshot &Snapshot, const Reaches &Reached,
                         const SharedStructs &Structs, Restrictions &Into) {
  AddressJudge Judge(Snapshot, Structs, Into);
  for (const Reach &Path : Reached.All)
    Judge.judge(Path);
}

} // namespace cgotidy
