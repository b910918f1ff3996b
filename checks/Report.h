// What an analysis found, as plain data that can be stored.
#pragma once

#include "checks/Finding.h"
#include "checks/OtherCompile.h"
#include "checks/rewrite/Edit.h"

namespace cgotidy {

struct Report {
  /// Sorted by place.
  std::vector<Finding> Findings;
  std::vector<Fix> Fixes;
  /// What could not be checked. With any, there are no fixes.
  std::vector<Note> Errors;
  std::vector<Note> Warnings;
  /// Filled in only for a caller that compares other compiles with cgo's.
  std::vector<StructOutline> Outlines;

  size_t PackageCount = 0;
  size_t StructCount = 0;
  size_t MirrorCount = 0;
  /// The structs that got no advice, and those of them that cgo.Owned would thaw.
  size_t FrozenCount = 0;
  size_t ClaimableCount = 0;
};

void withdrawFix(const Note &Why, Finding &Found);
/// Takes the fix away from every finding that has it, and tells them why.
void withdrawFix(unsigned Fix, const Note &Why, Report &Result);

/// For errors that are known only after the analysis. They take every fix away too.
void addErrors(llvm::ArrayRef<Note> Errors, Report &Result);

} // namespace cgotidy
