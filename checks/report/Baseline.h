// The findings that a project has accepted, and the file that lists them.
#pragma once

#include "checks/report/Finding.h"

namespace cgotidy {

class Baseline {
public:
  /// The error says what is wrong with the text, to follow the file's name.
  static Expected<Baseline> parse(StringRef Text);
  static std::string textOf(ArrayRef<Finding> Findings);
  /// Whether a file with this text may be replaced by a baseline, and nothing be lost.
  static llvm::Error checkReplaceable(StringRef Text);

  /// An entry hides one finding, so a copy of an accepted fault is reported.
  bool hides(const Finding &Found);
  /// Of the entries that have hidden nothing.
  size_t countUnused(function_ref<bool(StringRef Check, StringRef File)> WasLookedFor) const;

private:
  /// The check, the file, the C type, the Go type and the code.
  using Key = std::array<std::string, 5>;
  static Key keyOf(const Finding &Found);

  std::multimap<Key, std::set<std::string>> Unused;

  friend void addFingerprints(llvm::MutableArrayRef<Finding> Findings);
};

/// The findings must be sorted by place.
void addFingerprints(llvm::MutableArrayRef<Finding> Findings);

} // namespace cgotidy
