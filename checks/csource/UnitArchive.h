// Stores a CUnit, with the pointers among its types.
#pragma once

#include "checks/cache/Archive.h"
#include "checks/csource/CUnit.h"

namespace cgotidy {

/// The unit's types must not point into another unit yet.
void transfer(Archive &IO, CUnit &Unit);

} // namespace cgotidy
