// A Go package's flags, from its #cgo lines, pkg-config and the CGO_*FLAGS variables.
#pragma once

#include "checks/csource/CCompiler.h"
#include "checks/facts/GoPackage.h"
#include "checks/facts/ReadContext.h"

namespace cgotidy {

struct PackageFlags {
  std::vector<std::string> C;
  std::vector<std::string> Cxx;
  std::vector<Note> Errors;
  /// About flags that are not allowed, and were skipped.
  std::vector<Note> Warnings;
};

PackageFlags packageFlags(const GoPackage &Package, const GoEnvironment &Go,
                          const CCompiler &Compiler, const ReadContext &Context);

} // namespace cgotidy
