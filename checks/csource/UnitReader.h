// Walks the project's part of an AST and hands each construct to its reader.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

/// Reads the project's records, symbols, initialisers and uses into Unit.
void readProjectCode(ArrayRef<clang::Decl *> TopLevel, TypeReader &Types, CUnit &Unit);

} // namespace cgotidy
