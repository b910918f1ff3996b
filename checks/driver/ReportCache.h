// Spares a caller that needs only the report the whole analysis, while nothing changes.
#pragma once

#include "checks/driver/Analysis.h"

namespace cgotidy {

/// Its fixes are verified. Finish is applied to a fresh analysis before it is stored. Callers that
/// pass different ones must pass different names. Each translation unit reads the report anew, so a
/// layout keeps only its ids, its places, and the sizes and offsets in C.
Report reportOn(const AnalysisRequest &Request, StringRef CallerName,
                function_ref<void(Analysis &)> Finish = nullptr);

/// Equal for requests that differ at most in other folders' options and in unsaved text.
std::string keyOf(const AnalysisRequest &Request);

} // namespace cgotidy
