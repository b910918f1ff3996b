// A Go package's flags, from its #cgo lines, pkg-config and the CGO_*FLAGS variables.
#pragma once

#include "checks/facts/GoPackage.h"
#include "checks/facts/ReadContext.h"
#include "checks/layout/Target.h"

namespace cgotidy {

struct PackageFlags {
  std::vector<std::string> C;
  std::vector<std::string> Cxx;
  std::vector<Note> Errors;
  /// About flags that are not allowed, and were skipped.
  std::vector<Note> Warnings;
};

PackageFlags packageFlags(const GoPackage &Package, const GoTarget &Target,
                          const ReadContext &Context);

/// As for the go command, an argument cannot name a file of further arguments,
/// nor be an option that does more than choose among flags.
bool isSafeForPkgConfig(StringRef Argument);

Expected<std::vector<std::string>> pkgConfigFlags(const std::vector<std::string> &Arguments,
                                                  const ReadContext &Context);

/// As a shell would, but with no expansion of any kind.
std::vector<std::string> splitWords(StringRef Line);
std::vector<std::string> wordsInVariable(StringRef Variable);

} // namespace cgotidy
