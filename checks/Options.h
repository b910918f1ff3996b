// The options in .clang-tidy, as every way in reads them.
#pragma once

#include "checks/layout/Target.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

#include <memory>

namespace cgotidy {

struct OptionDescription {
  llvm::StringRef Key;
  llvm::StringRef Default;
};

llvm::ArrayRef<OptionDescription> allOptions();

class GlobSet {
public:
  static llvm::Expected<GlobSet> parse(std::vector<std::string> Globs);
  bool matches(llvm::StringRef Text) const;

private:
  /// A pattern refers to the text that it was made from.
  std::shared_ptr<const std::vector<std::string>> Texts;
  std::vector<llvm::GlobPattern> Patterns;
};

struct Options {
  llvm::StringSet<> EnabledChecks;

  std::vector<std::string> GoPackages;
  bool CoversPackages = false;
  std::vector<const Target *> Targets;
  std::vector<std::string> BuildTags;
  GlobSet Frozen;
  GlobSet Owned;
  uint64_t PaddingMinBytes = 1;
  uint64_t PointerOrderMinBytes = 1;

  /// Equal for options that are the same.
  std::string AsWritten;
};

using OptionLookup = llvm::function_ref<std::optional<std::string>(llvm::StringRef Key)>;

/// The error names the option and what it accepts.
llvm::Expected<Options> parseOptions(OptionLookup ValueOf,
                                     llvm::function_ref<bool(llvm::StringRef Check)> IsEnabled);

/// Splits at any of the separators, and drops white space and empty items.
std::vector<std::string> splitList(llvm::StringRef List, llvm::StringRef Separators);

} // namespace cgotidy
