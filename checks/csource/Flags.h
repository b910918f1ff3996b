// Which compiler flags reach Clang.
#pragma once

#include "checks/files/SourceFiles.h"
#include "checks/layout/Target.h"

namespace cgotidy {

/// Keeps the flags that bear on preprocessing and layout, and makes their
/// paths absolute. The flags come from the code under check, so no other flag
/// may reach Clang: some load plugins or write files.
std::vector<std::string> layoutFlags(ArrayRef<std::string> Written, StringRef Folder,
                                     const GoTarget &Target, const SourceFiles &Files);

/// Those that layoutFlags() drops and that are not known to be harmless either.
std::vector<std::string> flagsNotAllowed(ArrayRef<std::string> Flags);

/// GCC only warns of a C++ standard for a C file, or the other way round. Flags are as
/// layoutFlags() leaves them.
void dropOtherLanguagesStandards(bool IsCxx, std::vector<std::string> &Flags);

/// As a shell would, but with no expansion of any kind.
std::vector<std::string> splitWords(StringRef Line);

} // namespace cgotidy
