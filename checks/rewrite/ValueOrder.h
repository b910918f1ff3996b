// Orders an initialiser's values to suit reordered structs, for lists that
// cannot take designators.
#pragma once

#include "checks/csource/CUnit.h"
#include "checks/layout/Projection.h"
#include "checks/rewrite/FieldList.h"

namespace cgotidy {

/// Gives the zero for a member that had no value and now needs one.
using Filler = function_ref<std::string(const CMember &)>;

/// Puts back any braces that were left out. Nothing if the list mixes
/// designators with positions, or has a value that sets no member.
std::optional<std::vector<Placement>> placeValues(const Initializer &List,
                                                  const Rearrangements &Changes, Filler ZeroOf);

} // namespace cgotidy
