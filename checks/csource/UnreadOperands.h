// Finds the parts of C text, which no compiler saw, whose value may be a struct or lead to one.
#pragma once

#include "checks/text/Tokens.h"

namespace cgotidy {

struct Operand {
  enum Kind : uint8_t {
    /// A member's value, which has no order.
    Plain,
    /// The struct, its type, or a typed pointer to it.
    Whole,
    /// A `void *` that may point to it.
    Untyped,
    MemberAddress,
    Size,
  };

  Kind What = Whole;
  /// The operand's range, as indexes of tokens.
  size_t Begin = 0, End = 0;
  /// The vocabulary's words that say which struct it is. A member's has a dot before it.
  std::vector<std::string> Words;
};

/// The names that bear on the structs of interest, as learned from the code that was compiled.
struct Vocabulary {
  /// All the names below, except for typed members and headers.
  StringSet<> Words;
  /// Types that are or hold a struct, variables of those, and functions that return one.
  StringSet<> Carriers;
  /// For each function that takes a struct, the positions of those parameters.
  StringMap<SmallVector<unsigned, 2>> Parameters;
  /// Types, variables and functions that lead to a struct by way of a pointer in a member.
  StringSet<> Holders;
  /// In turn: the members that are or point to a struct; those that are arrays of anything else;
  /// and those that are numbers or other pointers.
  StringSet<> CarryingMembers, ArrayMembers, PlainMembers;
  /// The `void *` parameters, by position, that a struct's address is seen to reach; and likewise
  /// variables and results, and members. As a word, each has a star before its name.
  StringMap<SmallVector<unsigned, 2>> UntypedParameters;
  StringSet<> UntypedValues, UntypedMembers;
  /// The functions that take a `void *`, if a struct's address goes through a pointer to one like
  /// them. Each comes with the word for that pointer.
  StringMap<std::string> Callbacks;
  /// The names of the files that define a struct.
  StringSet<> Headers;
  /// What Clang knows of names (ScopedNames.h), by their file, or under "" if they hold in all.
  struct Scoped {
    Range Body;
    std::string Name;
    Operand Meaning;
  };
  StringMap<std::vector<Scoped>> InScope;

  /// The name, in UntypedParameters, of whatever a function pointer may lead to.
  static std::string anyFunctionWith(size_t Parameters) {
    return "(" + std::to_string(Parameters) + ")";
  }
  std::vector<StringRef> headersNamedIn(StringRef Text) const;
};

/// The tokens without directives, and with `->`, `==` and the like joined into one token.
std::vector<Token> withOperators(TokenSpan Code);
/// Whether the `)` at Close ends a cast. Tells `(struct s){` from `if (x) {` and `f(void) {`.
bool endsCast(TokenSpan Code, size_t Close);
/// Whether a braced list starts here, and means something else in another order.
bool isPositionalList(TokenSpan Code, size_t Open, bool IsCxx);
/// The index of the innermost bracket that is open at Index, or Code.size().
size_t enclosingBracket(TokenSpan Code, size_t Index);

/// Widens an operand over the members, subscripts, calls, parentheses and prefixes around it.
void extend(Operand &Value, TokenSpan Code, const Vocabulary &Known);
/// The start of `a->b[i].name`, given the index of `name`.
size_t startOfChain(TokenSpan Code, size_t Member);

} // namespace cgotidy
