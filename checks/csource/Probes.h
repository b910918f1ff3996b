// Asks the compiler what each `C.name` is, by declaring a typeof for it after
// the preamble. That covers types, functions, variables and macros alike.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

/// Its first line fails to compile only if the text before it was unfinished.
/// An error on a later line means no more than that a name is not declared.
std::string probeSource(ArrayRef<std::string> Names);

void readProbes(ArrayRef<std::string> Names, ArrayRef<clang::Decl *> TopLevel, TypeReader &Types,
                CUnit &Unit);

} // namespace cgotidy
