// Puts the two sides together: which structs are shared, what mirrors them,
// whose they are, and what depends on their order.
#pragma once

#include "checks/pairing/Ownership.h"
#include "checks/pairing/Restrictions.h"

namespace cgotidy {

struct Pairing {
  Pairing(std::vector<std::unique_ptr<Snapshot>> Read, const Project &Home,
          const SourceFiles &Files, const OwnershipJudge::Claims &ClaimOn);

  /// One for each target.
  std::vector<std::unique_ptr<Snapshot>> Snapshots;
  SharedStructs Structs;
  Restrictions Limits;
  /// Sorted, and each only once.
  std::vector<Note> Errors;
  /// Whether reading more sources could thaw a frozen struct.
  bool FrozeOnSigns = false;
};

} // namespace cgotidy
