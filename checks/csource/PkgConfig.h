// Asks pkg-config for a package's compiler flags.
#pragma once

#include "checks/facts/GoPackage.h"
#include "checks/facts/ReadContext.h"

namespace cgotidy {

/// As for the go command, an argument cannot name a file of further arguments,
/// nor be an option that does more than choose among flags.
bool isSafeForPkgConfig(llvm::StringRef Argument);

llvm::Expected<std::vector<std::string>> pkgConfigFlags(const std::vector<std::string> &Arguments,
                                                        const ReadContext &Context);

/// As a shell would, but with no expansion of any kind.
std::vector<std::string> splitWords(llvm::StringRef Line);
std::vector<std::string> wordsInVariable(llvm::StringRef Variable);

} // namespace cgotidy
