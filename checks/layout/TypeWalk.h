// Visits the records that a C type holds, points to, takes or returns.
#pragma once

#include "checks/layout/CType.h"

#include "llvm/ADT/DenseSet.h"

namespace cgotidy {

/// One walk visits each record once, however many types it starts from.
class RecordWalk {
public:
  void visit(const CType &Start, function_ref<void(const CType &)> Visit) {
    for (std::vector<const CType *> Stack = {&Start}; !Stack.empty();) {
      const CType &Type = *Stack.back();
      Stack.pop_back();
      if (!Visited.insert(&Type).second)
        continue;
      if (Type.isRecord())
        Visit(Type);
      if (Type.Element)
        Stack.push_back(Type.Element);
      Stack.insert(Stack.end(), Type.Signature.begin(), Type.Signature.end());
      Stack.insert(Stack.end(), Type.Interface.begin(), Type.Interface.end());
      for (const CMember &Member : Type.Members)
        Stack.push_back(Member.Type);
    }
  }

private:
  llvm::DenseSet<const CType *> Visited;
};

} // namespace cgotidy
