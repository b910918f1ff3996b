// Gathers restrictions from each kind of code that can depend on an order.
#pragma once

#include "checks/pairing/Reach.h"
#include "checks/pairing/Restrictions.h"
#include "checks/pairing/SharedStruct.h"

namespace cgotidy {

/// Casts to other types, and bytes that leave the program.
void restrictByAddresses(const Snapshot &In, const Reaches &Reached, const SharedStructs &Structs,
                         Restrictions &Into);

/// Unions, packing, tails and second definitions.
void restrictByCCode(const Snapshot &In, const SharedStructs &Structs, const Project &Home,
                     Restrictions &Into);

/// C code that no compile saw.
void restrictByUnreadCode(const Snapshot &In, const SharedStructs &Structs,
                          const SourceFiles &Files, Restrictions &Into);

/// Atomics, layout assertions, and Go code that could not be read.
void restrictByGoCode(const Snapshot &In, const SharedStructs &Structs, const SourceFiles &Files,
                      Restrictions &Into);

/// Mirrors that see a nested struct as something else, or serve two structs.
void restrictByMirrors(const SharedStructs &Structs, Restrictions &Into);

/// The words by which code can refer to a struct without naming its members:
/// its names, and those of the structs, functions and variables that involve it.
llvm::StringMap<llvm::StringSet<>> structsByWord(const Snapshot &In, const SharedStructs &Structs);

} // namespace cgotidy
