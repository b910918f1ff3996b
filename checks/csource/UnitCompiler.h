// Gets each job's unit from memory, from the cache or from Clang, on every core.
#pragma once

#include "checks/csource/Compiler.h"
#include "checks/source/Reading.h"

#include <memory>

namespace cgotidy {

class UnitCompiler {
public:
  explicit UnitCompiler(const Reading &With) : With(With) {}

  /// One unit for each job, in order.
  std::vector<std::shared_ptr<CUnit>> compileAll(llvm::ArrayRef<const CompileJob *> Jobs);

private:
  const Reading &With;
  llvm::StringMap<std::shared_ptr<CUnit>> Compiled;
};

} // namespace cgotidy
