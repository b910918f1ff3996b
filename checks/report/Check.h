// What a check is: a function of a pass, with a name and its own options.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

class CheckPass;

enum class FindingKind : uint8_t {
  /// Bytes are misread, overrun, misaligned or hidden from the collector.
  Bug,
  /// The program is right, and could be better.
  Advice,
};

inline StringRef kindName(FindingKind Kind) { return Kind == FindingKind::Bug ? "bug" : "advice"; }

/// A number in .clang-tidy, whose key is the check's name, a dot and Name.
struct CheckOption {
  StringRef Name;
  uint64_t Default = 0;
  /// What it counts, as in "bytes".
  StringRef Unit;
};

struct Check {
  StringRef Name;
  FindingKind Kind = FindingKind::Bug;
  /// One sentence.
  StringRef Summary;
  void (*Run)(CheckPass &Pass) = nullptr;
  ArrayRef<CheckOption> Options = {};

  std::string keyOf(const CheckOption &Option) const { return (Name + "." + Option.Name).str(); }
};

using Catalogue = ArrayRef<const Check *>;

} // namespace cgotidy
