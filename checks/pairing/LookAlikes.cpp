#include "checks/pairing/LookAlikes.h"

#include "checks/pairing/Names.h"

namespace cgotidy {
namespace {

const GoField *firstSizedField(const GoType &Struct) {
  const auto Found =
      llvm::find_if(Struct.Fields, [](const GoField &Field) { return Field.Type->Size > 0; });
  return Found == Struct.Fields.end() ? nullptr : &*Found;
}

/// The type, its first field, that one's first field, and so on.
std::vector<const GoType *> leadingTypes(const GoType &Type) {
  std::vector<const GoType *> Chain = {&Type};
  while (const GoField *First = Chain.back()->FromC ? nullptr : firstSizedField(*Chain.back()))
    Chain.push_back(&First->Type->withoutArrays());
  return Chain;
}

/// The structs that start at the record's own address.
void appendLeadingStructs(const CType &Record, std::vector<const CType *> &Into) {
  if (Record.Kind == CKind::Struct)
    Into.push_back(&Record);
  for (const CMember &Member :
       ArrayRef(Record.Members).take_front(Record.Kind == CKind::Union ? Record.Members.size() : 1))
    appendLeadingStructs(*Member.Type, Into);
}

bool isHandle(const GoType &Go, const CType &C) {
  const GoType &Innermost = *leadingTypes(Go).back();
  const bool IsOnePointer =
      Go.Size == Innermost.Size &&
      llvm::is_contained({GoKind::Pointer, GoKind::UnsafePointer, GoKind::Uintptr}, Innermost.Kind);
  return Go.Size == 0 || C.Size == 0 || (IsOnePointer && (C.Members.size() != 1 || wraps(Go, C)));
}

struct Candidate {
  StructPair Pair;
  bool Agrees = false;
  bool HasSameName = false;
  double Resemblance = 0;
  /// The share of the Go fields that have a member of their name.
  double NamedInGo = 0;
  bool HasSameCount = false;
  size_t NamedLinks = 0;

  auto rank() const {
    return std::tuple(Agrees && (Resemblance > 0 || HasSameName), HasSameName, Resemblance, Agrees);
  }
};

Candidate weigh(const CType &Declared, const GoType &Go, const SharedStructs &Structs,
                const TargetSnapshot &Snapshot) {
  const CType &C = Structs.real(Declared, Snapshot);
  const FieldMatch Match = matchFields(C, Go);
  const size_t GoCount = countRequired(Match.Go);
  Candidate Weighed{{&Declared, &Go}};
  Weighed.Agrees = !Match.firstMisordered() &&
                   differencesOf(C, Go, Match, Coverage::Whole).empty() &&
                   (!Match.IsOpaque || C.Size == Go.Size);
  Weighed.HasSameName = namesMatch(C, Go.Name, Structs);
  Weighed.Resemblance = Match.resemblance();
  Weighed.NamedInGo =
      static_cast<double>(Match.linksByName()) / static_cast<double>(std::max<size_t>(GoCount, 1));
  Weighed.NamedLinks = Match.linksByName();
  Weighed.HasSameCount = GoCount > 1 && GoCount == countRequired(Match.C);
  return Weighed;
}

bool isConvincing(const Candidate &Best, Certainty How, bool IsPart) {
  if (How == Certainty::Boxed)
    return holdsManagedValue(*Best.Pair.Go)
               ? Best.HasSameName && Best.NamedLinks > 0
               : Best.HasSameName ||
                     (Best.Resemblance >= MostFields && Best.NamedLinks >= MinSharedNamesAlone);
  if (How == Certainty::Remote)
    return Best.Resemblance >= MostFields || (Best.HasSameName && Best.NamedInGo >= HalfOfFields);
  if (How == Certainty::Shared || IsPart)
    return (Best.HasSameName && (Best.Agrees || Best.Resemblance > 0)) ||
           Best.Resemblance >= MostFields || (Best.Agrees && Best.Resemblance >= HalfOfFields);
  return Best.Agrees || Best.HasSameName || Best.HasSameCount || Best.NamedInGo >= HalfOfFields;
}

} // namespace

bool namesMatch(const CType &C, StringRef GoName, const SharedStructs &Structs) {
  const RecordDefinition *Definition = Structs.definitionOf(C.Id);
  return Definition &&
         llvm::is_contained(foldedTypeNames(Definition->Names), foldedTypeName(GoName));
}

bool wraps(const GoType &Go, const CType &C) {
  return llvm::any_of(Go.Fields, [&](const GoField &Field) {
    const GoType &Held = Field.Type->Kind == GoKind::Pointer && Field.Type->Element
                             ? *Field.Type->Element
                             : *Field.Type;
    const CType *Source =
        Held.FromC && Held.FromC->Kind == CKind::Pointer ? Held.FromC->Element : Held.FromC;
    return Source && (Source->Id == C.Id || (Source->isIncomplete() && Source->Name == C.Name));
  });
}

std::optional<StructPair> pairBehindCast(const CType &C, const GoType &Go, Certainty How,
                                         const SharedStructs &Structs,
                                         const TargetSnapshot &Snapshot) {
  if (!C.isRecord() || Go.Kind != GoKind::Struct || Go.DeclarationId.empty() ||
      isHandle(Go, Structs.real(C, Snapshot)))
    return std::nullopt;
  const std::vector<const GoType *> InGo = leadingTypes(Go);
  if (InGo.back()->FromC && InGo.back()->FromC->Id == C.Id)
    return std::nullopt;

  // An object may be cast to its first member, on one side or on the other.
  std::vector<const CType *> InC;
  appendLeadingStructs(C, InC);
  std::vector<Candidate> Candidates;
  for (const CType *Part : InC)
    if (!InGo.back()->FromC || InGo.back()->FromC->Id != Part->Id)
      Candidates.push_back(weigh(*Part, Go, Structs, Snapshot));
  // Drop a first member if Go's size is closer to the whole struct's, and the member matches no
  // more fields than the whole does. Its name alone does not make it the original.
  if (How == Certainty::Sure && !Candidates.empty() && Candidates.front().Pair.C == &C) {
    const size_t OuterLinks = Candidates.front().NamedLinks;
    llvm::erase_if(Candidates, [&](const Candidate &Part) {
      const uint64_t Size = Part.Pair.C->Size;
      return Size < C.Size && Part.NamedLinks <= OuterLinks && Go.Size * 2 >= Size + C.Size;
    });
  }
  for (const GoType *Part : llvm::drop_begin(InGo))
    if (C.Kind == CKind::Struct && !Part->DeclarationId.empty())
      Candidates.push_back(weigh(C, *Part, Structs, Snapshot));

  // For a value in an interface, only the name says which variant it is. So prefer the variant of
  // its name to another that happens to have its layout.
  if (How == Certainty::Boxed && llvm::any_of(Candidates, std::mem_fn(&Candidate::HasSameName)))
    llvm::erase_if(Candidates, [](const Candidate &Other) { return !Other.HasSameName; });

  // Among candidates of equal rank, max_element takes the first, which is the outermost.
  const auto Best = llvm::max_element(
      Candidates, [](const Candidate &A, const Candidate &B) { return A.rank() < B.rank(); });
  if (Best == Candidates.end() ||
      !isConvincing(*Best, How, Best->Pair.C != &C || Best->Pair.Go != &Go))
    return std::nullopt;
  // A wrapper of the first member, with more fields of Go's own, mirrors nothing.
  if (InGo.back()->FromC && InGo.back()->FromC->isRecord() && !Best->Agrees &&
      Best->NamedInGo <= HalfOfFields)
    return std::nullopt;
  return Best->Pair;
}

bool isMemberOf(const CType &Union, const CType &Struct) {
  return llvm::any_of(Union.Members, [&](const CMember &Member) {
    return Member.Type->Id == Struct.Id ||
           (Member.Type->Kind == CKind::Union && isMemberOf(*Member.Type, Struct));
  });
}

static size_t countMembers(const CType &Union, ArrayRef<const CType *> Casts) {
  StringSet<> Ids;
  for (const CType *Cast : Casts)
    if (isMemberOf(Union, *Cast))
      Ids.insert(Cast->Id);
  return Ids.size();
}

const CType *unionStoredIn(const GoType &Go, ArrayRef<const CType *> Casts,
                           const SharedStructs &Structs, const TargetSnapshot &Snapshot) {
  if (Go.Kind != GoKind::Struct || Go.Fields.empty() ||
      Go.Fields.back().Type->Kind != GoKind::Array || Go.Fields.back().Type->FromC)
    return nullptr;
  const bool HasOnlyATag = llvm::count_if(llvm::drop_end(Go.Fields), [](const GoField &Field) {
                             return !isPaddingName(Field.Name);
                           }) <= 1;
  for (const CType *Cast : Casts) {
    if (Cast->Kind != CKind::Union)
      continue;
    const std::optional<StructPair> Variant =
        pairBehindCast(*Cast, Go, Certainty::Shared, Structs, Snapshot);
    if (countMembers(*Cast, Casts) > 1 ||
        (HasOnlyATag && (!Variant || isPaddingName(Go.Fields.back().Name))))
      return Cast;
  }
  if (Casts.size() < 2)
    return nullptr;
  for (const CompiledUnit &Unit : Snapshot.C.usableUnits())
    for (const auto &Entry : Unit.Facts->Records)
      if (const CType &Record = *Entry.second.Type;
          Record.Kind == CKind::Union && countMembers(Record, Casts) > 1)
        return &Record;
  return nullptr;
}

} // namespace cgotidy
