// Puts the two sides together: which structs are shared, what mirrors them,
// whose they are, and what depends on their order.
#pragma once

#include "checks/ownership/Ownership.h"
#include "checks/safety/Restrictions.h"

namespace cgotidy {

struct Pairing {
  Pairing(std::vector<std::unique_ptr<Snapshot>> Read, const Project &Home,
          const SourceFiles &Files, const OwnershipJudge::Claims &ClaimOn);

  /// One for each target.
  std::vector<std::unique_ptr<Snapshot>> Snapshots;
  /// Empty unless the whole project was read.
  ProjectFiles Listing;
  Builds OtherBuilds;
  Provenance Origins;
  SharedStructs Structs;
  Restrictions Limits;
  /// Sorted, and each only once.
  std::vector<Note> Errors;
  std::vector<Note> FaultyMarkers;
  /// Whether a compilation database could thaw a frozen struct.
  bool FrozeForMissingCode = false;
};

} // namespace cgotidy
