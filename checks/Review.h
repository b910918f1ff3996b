// Runs the checks on each shared struct, and has its findings planned for.
#pragma once

#include "checks/Analysis.h"

namespace cgotidy {

/// Replaces the result's findings and best orders. A finding's Fix is set to
/// the number of the plan that settles it.
void review(const Request &Asked, Planner &Plans, Analysis &Result);

} // namespace cgotidy
