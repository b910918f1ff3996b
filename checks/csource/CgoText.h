// The C text that cgo compiles: preambles, its prologue and _cgo_export.h.
#pragma once

#include "checks/facts/GoPackage.h"

namespace cgotidy {

/// A Go file with everything but its preamble's C turned into spaces, so that
/// every offset in the result is the same in the Go file.
std::string preambleText(StringRef GoText, ArrayRef<Range> Preamble);

/// What cgo declares ahead of every preamble.
StringRef cgoPrologue();

/// A header that declares what the real _cgo_export.h does. It includes Go
/// files by name, and relies on their preambles standing in for them.
std::string exportHeader(const GoPackage &Package);

std::string includeLine(StringRef GoFile);

/// `struct_tag` is `struct tag`, `uint` is `unsigned int`, and so on.
std::string spellInC(StringRef CgoName);

} // namespace cgotidy
