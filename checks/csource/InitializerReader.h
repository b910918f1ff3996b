// Works out which member each element of a braced list sets.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

/// Nothing for a list that sets no member of the project's records directly.
std::optional<Initializer> readInitializer(const clang::InitListExpr &Written, TypeReader &Types);

} // namespace cgotidy
