// Which compiler flags reach Clang, and those that select a target.
#pragma once

#include "checks/files/SourceFiles.h"
#include "checks/layout/Target.h"

namespace cgotidy {

/// Keeps the flags that bear on preprocessing and layout, and makes their
/// paths absolute. The flags come from the code under check, so no other flag
/// may reach Clang: some load plugins or write files.
std::vector<std::string> layoutFlags(ArrayRef<std::string> Flags, StringRef Folder,
                                     const GoTarget &Target, const SourceFiles &Files);

/// Those that layoutFlags() drops and that are not known to be harmless either.
std::vector<std::string> flagsNotAllowed(ArrayRef<std::string> Flags);

/// Selects the target and the C library headers for it.
std::vector<std::string> targetFlags(const GoTarget &Target);

/// "system", "cross" or "freestanding": which headers targetFlags() selects.
StringRef headerKind(const GoTarget &Target);

/// What to do about a missing header on this target; empty on the host.
std::string adviceOnHeaders(const GoTarget &Target);

} // namespace cgotidy
