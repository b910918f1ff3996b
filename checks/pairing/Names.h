// When a Go name and a C name are the same name.
#pragma once

#include "checks/text/Words.h"

namespace cgotidy {

/// The first word, with the underscores around it: "st_" of "st_size", "b" of
/// "bLength", "G" of "GClosure". Empty for a name of one word.
StringRef firstWord(StringRef Name);

/// Folded and without `_t`: the whole name, then the name without a library's prefix.
std::array<std::string, 2> foldedTypeNames(StringRef Name);
bool typeNamesMatch(StringRef GoName, StringRef CName);

/// `_`, `Pad_cgo_0`, `__pad1`, `reserved`, `st_spare` and the like.
bool isPaddingName(StringRef Name);

} // namespace cgotidy
