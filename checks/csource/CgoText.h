// The C text that cgo compiles: preambles, its prologue and _cgo_export.h.
#pragma once

#include "checks/facts/GoPackage.h"

namespace cgotidy {

/// A Go file with everything but its preamble's C turned into spaces, so that
/// every offset in the result is the same in the Go file.
std::string preambleText(StringRef GoText, ArrayRef<Range> Preamble);

/// What cgo declares ahead of every preamble.
StringRef cgoPrologue();

/// A header that declares what the real _cgo_export.h does, and the preambles that stand in for the
/// Go files that it includes, all by their paths. Preambles has the package's.
std::map<std::string, std::string> exportFiles(const GoPackage &Package,
                                               const StringMap<std::string> &Preambles);

std::string includeLine(StringRef GoFile);

/// `struct_tag` is `struct tag`, `uint` is `unsigned int`, and so on.
std::string spellInC(StringRef CgoName);

} // namespace cgotidy
