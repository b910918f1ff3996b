// What a check reports. It carries its own reasons, so that no front end has
// to repeat any of the analysis.
#pragma once

#include "checks/layout/Target.h"
#include "checks/rewrite/Grade.h"

#include <optional>

namespace cgotidy {

struct Finding {
  llvm::StringRef Check;
  Location Where;
  std::string Message;
  std::vector<Note> Notes;
  /// Those of the notes that are still worth reading once the fix is made.
  std::vector<Note> Remarks;

  std::string RecordId;
  std::string CType;
  /// Empty when the struct has no mirror.
  std::string GoType;
  /// Set when the finding is about one mirror: that one's declaration.
  Location Mirror;
  std::vector<const Target *> Targets;

  Grade FixGrade = Grade::None;
  /// An index into the analysis's fixes. Several findings may share one.
  std::optional<unsigned> Fix;
};

} // namespace cgotidy
