// Which headers make up the interface of Linux and of Windows.
#pragma once

#include "checks/csource/CCompiler.h"

namespace cgotidy {

/// The text of each translation unit. Some of the headers clash, so each may have errors. Fails,
/// with the package to install, if the headers are missing.
Expected<std::vector<std::string>> systemInterfaceOf(const CCompiler &Real,
                                                     const SourceFiles &Files);

} // namespace cgotidy
