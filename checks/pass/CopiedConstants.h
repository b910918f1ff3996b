// The blocks of Go constants that are named like a family of C's.
#pragma once

#include "checks/pairing/Snapshot.h"

namespace cgotidy {

struct ConstantPair {
  const GoConstant *Go = nullptr;
  StringRef CName;
  const CConstant *C = nullptr;

  /// -1 and a value with all of its 32 or 64 bits set are the same to C.
  bool agrees() const;
};

/// Names alone do not make it a copy.
struct ConstantCopy {
  const GoConstantBlock *Block = nullptr;
  const GoTarget *Target = nullptr;
  /// At least two, in the block's order. C's names all have the same prefix.
  std::vector<ConstantPair> Pairs;
};

/// For the requested packages' own builds, once for each target, by folder.
std::map<std::string, std::vector<ConstantCopy>> constantsByFolder(SnapshotList Snapshots);

} // namespace cgotidy
