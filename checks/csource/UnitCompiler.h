// Gets each job's unit from memory, from the cache or from Clang, on every core.
#pragma once

#include "checks/csource/Compiler.h"
#include "checks/facts/ReadContext.h"

namespace cgotidy {

class UnitCompiler {
public:
  explicit UnitCompiler(const ReadContext &Context) : Context(Context) {}

  /// One unit for each job, in order.
  std::vector<std::shared_ptr<CUnit>> compileAll(ArrayRef<const CompileJob *> Jobs);

private:
  const ReadContext &Context;
  StringMap<std::shared_ptr<CUnit>> Compiled;
};

} // namespace cgotidy
