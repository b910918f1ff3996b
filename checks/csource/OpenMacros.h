// Expands the macros that use their caller's variables, where no compiler did. By itself, such a
// body does not show that it is about a struct:
//
//     #ifdef DEBUG
//     #define TRACE_STATE() fwrite(r, sizeof *r, 1, log)
//     #endif
#pragma once

#include "checks/csource/VariantMacros.h"

namespace cgotidy {

class OpenMacros {
public:
  /// IsUnread is set for a definition that no compile saw. OnlyIn is empty if any file may use it.
  void add(const MacroText &Macro, bool IsUnread, StringRef OnlyIn);

  /// Whether the text uses a macro that may have to be expanded.
  bool areUsedIn(StringRef Text, bool HasUnreadParts) const;

  /// The function with the uses replaced whose place or definition is unread. A token that was put
  /// in has the offset of the use. Empty if no such body names one of the function's variables.
  std::vector<Token> expand(StringRef Path, TokenSpan Function,
                            function_ref<bool(const Token &)> IsUnread) const;

private:
  struct Definition {
    /// Each parameter is replaced with 0, since the arguments are judged where they are written.
    std::vector<Token> Body;
    bool HasParameters = false;
    bool IsUnread = false;
    StringRef OnlyIn;
  };
  struct Caller {
    StringRef Path;
    StringSet<> Variables;
  };

  bool appendBodies(StringRef Name, bool IsUnread, const Caller &Around, StringSet<> &Visited,
                    std::vector<Token> &Into) const;

  StringMap<SmallVector<Definition, 1>> Definitions;
  bool HasUnreadDefinition = false;
};

} // namespace cgotidy
