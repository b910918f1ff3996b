// Tells whether an input is still as it was, without reading it.
#pragma once

#include "checks/files/SourceFiles.h"

namespace cgotidy {

/// By an input's key. A stamp changes whenever the input does.
using Stamps = StringMap<uint64_t>;

/// For an input that is no longer of its kind, or has changed since the files
/// began to be read. It never matches.
constexpr uint64_t Unsettled = 0;

class Stamper {
public:
  explicit Stamper(const SourceFiles &Files) : Files(Files) {}

  uint64_t stampOf(StringRef Key) const;
  Stamps stampsOf(const Inputs &Used) const;
  /// Unlike stampOf(), this does not remember an earlier look.
  uint64_t lookAt(InputKind Kind, const std::string &Path) const;

private:
  uint64_t listingOf(const std::string &Folder, InputKind Kind, bool HasChanged) const;

  const SourceFiles &Files;
  mutable std::mutex Guard;
  mutable Stamps Known;
};

} // namespace cgotidy
