// A Go package's flags, from its #cgo lines, pkg-config and the CGO_*FLAGS variables.
#pragma once

#include "checks/layout/Target.h"
#include "checks/source/GoPackage.h"
#include "checks/source/Reading.h"

namespace cgotidy {

struct PackageFlags {
  std::vector<std::string> C;
  std::vector<std::string> Cxx;
  std::vector<Note> Errors;
  /// About flags that are not allowed, and were skipped.
  std::vector<Note> Warnings;
};

PackageFlags packageFlags(const GoPackage &Package, const Target &On, const Reading &With);

} // namespace cgotidy
