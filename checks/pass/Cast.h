// The places where Go code takes memory of one type for another.
#pragma once

#include "checks/safety/Pairing.h"

namespace cgotidy {

/// `(*To)(unsafe.Pointer(p))`, where p is a *From, be it by way of variables and helpers.
struct Cast {
  /// The conversion to *To.
  Location Where;
  const GoTarget *Target = nullptr;
  /// Never null, and laid out for Target. For C's structs and unions, FromC is set. C's numbers
  /// appear as their Go equivalents.
  const GoType *From = nullptr;
  const GoType *To = nullptr;
  /// One side is an element of an array or a slice.
  bool IsMany = false;
};

/// Every cast in the requested packages' own builds, once for each target, by folder.
std::map<std::string, std::vector<Cast>> castsByFolder(const PairedProject &Pairing);

} // namespace cgotidy
