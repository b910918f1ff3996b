// Reads both sides of a project for one target.
#pragma once

#include "checks/pairing/Snapshot.h"

namespace cgotidy {

/// Fails only if nothing could be read. DatabaseFolder may be empty.
Expected<std::unique_ptr<TargetSnapshot>> readSnapshot(const ScanScope &Scope,
                                                       StringRef DatabaseFolder, const Scanner &Go,
                                                       CSideReader &C, const SourceFiles &Files);

} // namespace cgotidy
