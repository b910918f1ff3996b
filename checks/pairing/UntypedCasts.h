// Finds casts that may hide a mirror, because the Go side could not be typed.
#pragma once

#include "checks/pairing/Reach.h"

namespace cgotidy {

/// Errors that name the cause and its remedy.
std::vector<Note> findUntypedCasts(const TargetSnapshot &Snapshot, const Reaches &Reached);

} // namespace cgotidy
