#include "checks/pairing/Restrictions.h"

namespace cgotidy {

const Restriction &Restrictions::of(llvm::StringRef Id) const {
  static const Restriction None;
  const auto Found = ById.find(Id);
  return Found == ById.end() ? None : Found->second;
}

void Restrictions::forbid(llvm::StringRef Id, const Note &Why) {
  if (!Id.empty() && !ById[Id].Hazard)
    ById[Id].Hazard = Why;
}

void Restrictions::forbidDeep(const CType &Type, const Note &Why) {
  const CType &Outer = Type.withoutArrays();
  Forbidden.visit(Type, [&](const CType &Record) {
    const bool IsOwnReason = &Record == &Outer || !Outer.isRecord();
    forbid(Record.Id,
           IsOwnReason ? Why
                       : Note{Why.Where, "it is part of '" + Outer.Name + "', and " + Why.Message});
  });
}

void Restrictions::forbidDeep(const GoType &Type, const Note &Why) {
  for (std::vector<const GoType *> Stack = {&Type}; !Stack.empty();) {
    const GoType &Next = *Stack.back();
    Stack.pop_back();
    if (!ForbiddenInGo.insert(&Next).second)
      continue;
    if (Next.FromC) {
      forbidDeep(*Next.FromC, Why);
      continue;
    }
    forbid(Next.DeclarationId, Why);
    if (Next.Element)
      Stack.push_back(Next.Element);
    for (const GoField &Field : Next.Fields)
      Stack.push_back(Field.Type);
  }
}

void Restrictions::pin(const GoType &Struct, unsigned Field, const Note &Why) {
  if (!Struct.FromC)
    ById[Struct.DeclarationId].Pins.try_emplace(Field, Why);
  else if (const std::optional<unsigned> Member = Struct.Fields[Field].Member)
    pin(*Struct.FromC, *Member, Why);
}

} // namespace cgotidy
