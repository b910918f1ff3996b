// What a check is: a function of a pass, with a name and its own options.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace cgotidy {

class CheckPass;

enum class FindingKind : uint8_t {
  /// Bytes are misread, overrun, misaligned or hidden from the collector.
  Bug,
  /// The program is right, and could be better.
  Advice,
};

/// A number in .clang-tidy, whose key is the check's name, a dot and Name.
struct CheckOption {
  llvm::StringRef Name;
  uint64_t Default = 0;
  /// What it counts, as in "bytes".
  llvm::StringRef Unit;
};

struct Check {
  llvm::StringRef Name;
  FindingKind Kind = FindingKind::Bug;
  /// One sentence.
  llvm::StringRef Summary;
  void (*Run)(CheckPass &Pass) = nullptr;
  llvm::ArrayRef<CheckOption> Options = {};

  std::string keyOf(const CheckOption &Option) const { return (Name + "." + Option.Name).str(); }
};

using Catalogue = llvm::ArrayRef<const Check *>;

} // namespace cgotidy
