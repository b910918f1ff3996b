// NOLINT, //nolint and cgo-tidy:ignore. The analysis reads them itself, so that
// a suppressed finding contributes no edit to any fix.
#pragma once

#include "checks/files/SourceFiles.h"
#include "checks/report/Finding.h"

namespace cgotidy {

/// A //nolint or a cgo-tidy:ignore.
struct SuppressingComment {
  Range Covered;
  std::vector<std::string> CheckNames;
};

class Suppressions {
public:
  explicit Suppressions(const SourceFiles &Files) : Files(Files) {}

  /// A comment on a mirror covers the findings about that mirror, and about its struct as a whole.
  bool covers(const Finding &Found, ArrayRef<Location> Mirrors);

private:
  bool hasCommentOn(const Location &Where, StringRef CheckName);

  const SourceFiles &Files;
  StringMap<std::vector<SuppressingComment>> CommentsByFile;
};

/// What is wrong with the text after "cgo-tidy:ignore"; empty if it starts with known checks.
std::string faultInIgnoreComment(StringRef Arguments, Catalogue Checks);

} // namespace cgotidy
