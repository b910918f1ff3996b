// Runs a program, with no shell, and collects what it prints.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace cgotidy {

/// Command[0] is a path, or a name to look for on PATH. Returns the standard
/// output. If the program fails, the error holds its standard error.
llvm::Expected<std::string> runProgram(llvm::ArrayRef<std::string> Command,
                                       llvm::StringRef Input = "");

} // namespace cgotidy
