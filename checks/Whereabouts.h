// Finds the Go side and the project, given only a place to start from.
#pragma once

#include "checks/Analysis.h"

namespace cgotidy {

/// For a C file. The Go side is what the options say, or else the module around
/// the file, its repository or its folder. Fallback is as for locateConfigured().
Request requestForFile(llvm::StringRef File, const Options &Settings, const Target *Default,
                       llvm::StringRef Fallback);

/// For patterns on a command line, relative to a folder.
void locatePatterns(llvm::ArrayRef<std::string> Patterns, llvm::StringRef Folder, Request &Into);

/// For cgo.GoPackages. Its paths start from the .clang-tidy, at or above
/// Folder, that sets it, or else from Fallback. A folder includes those below it.
void locateConfigured(llvm::ArrayRef<std::string> GoPackages, llvm::StringRef Folder,
                      llvm::StringRef Fallback, Request &Into);

} // namespace cgotidy
