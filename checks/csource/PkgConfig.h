// Asks pkg-config for a package's flags.
#pragma once

#include "checks/facts/ReadContext.h"

namespace cgotidy {

/// As for the go command, an argument cannot name a file of further arguments, nor be an option
/// that writes one.
bool isSafeForPkgConfig(StringRef Argument);

/// Program is the value of PKG_CONFIG. Relative paths start from Folder.
Expected<std::vector<std::string>> pkgConfigFlags(StringRef Program,
                                                  const std::vector<std::string> &Arguments,
                                                  const std::string &Folder,
                                                  const ReadContext &Context);

} // namespace cgotidy
