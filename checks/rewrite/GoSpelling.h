// How to write a C member as a field of a hand-written Go struct.
#pragma once

#include "checks/pairing/SharedStruct.h"

namespace cgotidy {

/// What the mirror's file can refer to.
struct GoFileImports {
  bool C = false;
  bool Unsafe = false;
};

GoFileImports importsOf(StringRef GoText);

/// A type that is right on every target, where Go has one. Nothing for a
/// struct or a union that holds pointers, which bytes would hide.
std::optional<ArrangedField> fieldTypeFor(const CMember &Member, const GoFileImports &Imports,
                                          const TargetSnapshot &Snapshot);

/// In the style of the mirror's other fields.
std::string fieldNameFor(const CMember &Member, const GoMirror &Style);

} // namespace cgotidy
