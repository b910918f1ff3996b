// What shows that a Go struct with a C struct's name is its mirror.
//
// Code with cgo can cast, so a namesake that is never cast needs a witness in its use or its
// declaration. Code without cgo cannot, so there the fields are the witness.
#pragma once

#include "checks/pairing/Trial.h"

namespace cgotidy {

struct Witness {
  Note Tie;
  MirrorUse Use = {};
};

/// Looks for a witness in what the code does with the struct. Such a witness holds in any package.
/// IsIncluded: the Go struct's own package includes the C struct.
std::optional<Witness> witnessInUse(const CType &C, const GoType &Go,
                                    const GoDeclaration &Declaration, const StructUses &Uses,
                                    bool IsIncluded);

/// IsOwnAndIncluded: the C struct is the user's, and the Go struct's package includes it.
std::optional<Witness> witnessInDeclaration(const CType &C, const GoType &Go,
                                            const GoDeclaration &Declaration,
                                            bool IsOwnAndIncluded);

/// For a header's struct: takes the matching fields as the witness, if there are enough of them.
std::optional<Witness> witnessInFields(const Trial &Tried, const StructUses &Uses);

/// For a header's struct with no witness: whether the user should say if it is a pair.
bool isDoubtful(const Trial &Tried, const StructUses &Uses);

} // namespace cgotidy
