// Finds the first lines that several preambles have in common. Those lines
// mean the same in each of them, so their headers are parsed only once.
#pragma once

#include "checks/csource/Compiler.h"

namespace cgotidy {

/// Moves the shared lines of one package's preambles into their jobs' Prefix.
void splitOffSharedLines(ArrayRef<CompileJob *> Preambles);

} // namespace cgotidy
