// The language server: by itself as `cgo-tidy lsp`, or as the relay in front of clangd.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

/// Returns the exit status, or nothing if the command asks for no server. Self is this program.
std::optional<int> serveEditorIfAsked(std::vector<std::string> Command, const std::string &Self);

} // namespace cgotidy
