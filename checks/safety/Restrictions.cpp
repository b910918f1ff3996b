#include "checks/safety/Restrictions.h"

namespace cgotidy {

const Restriction &Restrictions::of(StringRef Id) const {
  static const Restriction None;
  const auto Found = ById.find(Id);
  return Found == ById.end() ? None : Found->second;
}

void Restrictions::expose(Exposure Kind, StringRef Id, const Note &Why) {
  if (!Id.empty() && !ById[Id][Kind])
    ById[Id].Exposures[static_cast<size_t>(Kind)] = Why;
}

void Restrictions::exposeDeep(Exposure Kind, const CType &Type, const Note &Why) {
  const CType &Outer = Type.withoutArrays();
  WalksInC[static_cast<size_t>(Kind)].visit(Type, [&](const CType &Record) {
    const bool IsOwnReason = &Record == &Outer || !Outer.isRecord();
    expose(Kind, Record.Id,
           IsOwnReason ? Why
                       : Note{Why.Where, "it is part of '" + Outer.Name + "', and " + Why.Message});
  });
}

void Restrictions::exposeDeep(Exposure Kind, const GoType &Type, const Note &Why) {
  for (std::vector<const GoType *> Stack = {&Type}; !Stack.empty();) {
    const GoType &Next = *Stack.back();
    Stack.pop_back();
    if (!WalksInGo[static_cast<size_t>(Kind)].insert(&Next).second)
      continue;
    if (Next.FromC) {
      exposeDeep(Kind, *Next.FromC, Why);
      continue;
    }
    expose(Kind, Next.DeclarationId, Why);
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
