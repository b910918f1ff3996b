#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

/// Chosen is a name or a path. If it is empty, CGO_TIDY_CLANGD decides, or else the clangd on PATH
/// is taken, or else the newest that VS Code's extension has downloaded. It is never Self.
Expected<std::string> findClangd(std::string Chosen, StringRef Self);

} // namespace cgotidy
