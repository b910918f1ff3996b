// Visits what a type holds or points to, and for a C type what it takes or returns.
#pragma once

#include "checks/layout/CType.h"
#include "checks/layout/GoType.h"

#include "llvm/ADT/DenseSet.h"

namespace cgotidy {

/// One walk visits each record once, however many types it starts from.
class RecordWalk {
public:
  void visit(const CType &Start, function_ref<void(const CType &)> Visit) {
    visitWhile(Start, [&](const CType &Record) {
      Visit(Record);
      return true;
    });
  }

  /// Enter says whether to look inside a record.
  void visitWhile(const CType &Start, function_ref<bool(const CType &)> Enter) {
    for (SmallVector<const CType *> Stack = {&Start}; !Stack.empty();) {
      const CType &Type = *Stack.pop_back_val();
      if (!Visited.insert(&Type).second || (Type.isRecord() && !Enter(Type)))
        continue;
      if (Type.Element)
        Stack.push_back(Type.Element);
      llvm::append_range(Stack, llvm::concat<const CType *const>(Type.Signature, Type.Interface));
      for (const CMember &Member : Type.Members)
        Stack.push_back(Member.Type);
    }
  }

private:
  llvm::DenseSet<const CType *> Visited;
};

/// Visits the records that a record holds by value, at any depth. Enter says whether to look
/// inside.
inline void forEachHeld(const CType &Record, function_ref<bool(const CType &)> Enter) {
  const auto Visit = [&](const CType &Part) {
    if (Part.isRecord() && Enter(Part))
      forEachHeld(Part, Enter);
  };
  for (const CType *Base : Record.Interface)
    Visit(*Base);
  for (const CMember &Member : Record.Members)
    Visit(Member.Type->withoutArrays());
}

/// Visits the type and all that it holds or points to. Enter says whether to look inside a part,
/// and Follow, if it is given, which of its fields to go on to.
inline void walkParts(const GoType &Start, llvm::DenseSet<const GoType *> &Visited,
                      function_ref<bool(const GoType &)> Enter,
                      function_ref<bool(const GoField &)> Follow = nullptr) {
  for (SmallVector<const GoType *> Stack = {&Start}; !Stack.empty();) {
    const GoType &Type = *Stack.pop_back_val();
    if (!Visited.insert(&Type).second || !Enter(Type))
      continue;
    if (Type.Element)
      Stack.push_back(Type.Element);
    for (const GoField &Field : Type.Fields)
      if (!Follow || Follow(Field))
        Stack.push_back(Field.Type);
  }
}

} // namespace cgotidy
