// Writes the fix for a leak: a variable if the memory has none, a deferred C.free, and the import
// and the include that this needs.
#pragma once

#include "checks/rewrite/CodeFixes.h"

namespace cgotidy {

class FreeEditor {
public:
  explicit FreeEditor(const SourceFiles &Files) : Files(Files) {}

  CodeFix deferFree(const GoAllocation &Allocation, const CgoFile &File);

private:
  std::string newNameFor(const GoAllocation &Allocation);

  const SourceFiles &Files;
  /// The variable's name for each allocation, so that every target's fix uses the same one.
  std::map<Location, std::string> Names;
  /// The names that were given out, each with the start of the Go declaration that it is in.
  std::set<std::pair<Location, std::string>> Taken;
  /// The end of each allocation that gets a variable, by its start.
  std::map<Location, unsigned> Hoisted;
};

} // namespace cgotidy
