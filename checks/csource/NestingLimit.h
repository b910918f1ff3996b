// Refuses records that are nested so deep that laying them out would overflow the stack.
#pragma once

#include "checks/system/LLVM.h"

#include "clang/AST/Decl.h"

namespace cgotidy {

class NestingLimit {
public:
  /// To be called as each definition ends. Past the limit, it reports an error
  /// and makes the record invalid, which Clang passes on to those that hold it.
  void enforce(clang::TagDecl &Definition);

private:
  unsigned depthOf(const clang::RecordDecl &Record);

  llvm::DenseMap<const clang::RecordDecl *, unsigned> Depths;
};

} // namespace cgotidy
