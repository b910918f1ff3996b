// Looks over C text that no compile saw: skipped branches, macros that are
// never expanded, and files and functions that could not be compiled. Nothing there can be
// rewritten, so anything that might depend on an order is reported.
#pragma once

#include "checks/csource/CSide.h"
#include "checks/csource/UnreadValues.h"

namespace cgotidy {

/// A declaration whose unread part might depend on some struct's order.
struct UnreadUse {
  Note Why;
  /// The words that may name the struct involved. A struct that none of them means is not affected.
  StringSet<> Words;
  /// The code has no known harmless form, but is not seen to depend on an order either.
  bool IsOnlyDoubt = false;
  /// The code defines a struct. Words then holds only the names that are being defined.
  bool IsDefinition = false;
  /// The code's names are looked up where it stands, as those in a template are. Those in a macro
  /// or a skipped branch may be looked up later, or when the file is included a second time.
  bool IsBoundInPlace = false;
  /// No compile saw any part of the code's file.
  bool IsInUnreadFile = false;
  /// The code is in a static declaration, which other files cannot name.
  bool IsStatic = false;
  /// Set for a macro that is nothing but a braced list of this many values.
  size_t BareListLength = 0;
  /// Set for code in a macro's body.
  std::string MacroName;
  /// Set for a call that is handed a struct. It matters only if this callee depends on the order.
  std::string Callee;
  /// Set for a function that did not compile, and so may do anything with what it names.
  std::string BrokenFunction;
};

std::vector<UnreadUse> findBrokenFunctions(const CSide &Side, const SourceFiles &Files);
/// The uses in unread text that involve one of the known words, and the macros that are a bare
/// list. Functions that did not compile are left to findBrokenFunctions().
std::vector<UnreadUse> findUnreadUses(const CSide &Side, const Vocabulary &Known,
                                      const SourceFiles &Files);

} // namespace cgotidy
