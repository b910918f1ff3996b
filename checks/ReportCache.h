// Spares a caller that needs only the report the whole analysis, while nothing changes.
#pragma once

#include "checks/Analysis.h"

namespace cgotidy {

/// Its fixes are verified. Finish is applied to a fresh analysis before it is stored. Callers that
/// pass different ones must pass different names.
Report reportOn(const Request &Asked, llvm::StringRef CallerName,
                llvm::function_ref<void(Analysis &)> Finish = nullptr);

/// Equal for requests that differ at most in other folders' options and in unsaved text.
std::string keyOf(const Request &Asked);

} // namespace cgotidy
