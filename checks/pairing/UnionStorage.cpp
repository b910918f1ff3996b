#include "checks/pairing/UnionStorage.h"

#include "checks/pairing/Names.h"

namespace cgotidy {

bool isMemberOf(const CType &Union, const CType &Struct) {
  return llvm::any_of(Union.Members, [&](const CMember &Member) {
    return Member.Type->Id == Struct.Id ||
           (Member.Type->Kind == CKind::Union && isMemberOf(*Member.Type, Struct));
  });
}

static size_t countMembers(const CType &Union, llvm::ArrayRef<const CType *> Casts) {
  llvm::StringSet<> Ids;
  for (const CType *Cast : Casts)
    if (isMemberOf(Union, *Cast))
      Ids.insert(Cast->Id);
  return Ids.size();
}

const CType *unionStoredIn(const GoType &Go, llvm::ArrayRef<const CType *> Casts,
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
