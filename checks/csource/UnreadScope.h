// Works out which names in a declaration that no compiler saw stand for a struct, and so where its
// operands are.
#pragma once

#include "checks/csource/UnreadOperands.h"

#include "llvm/ADT/DenseSet.h"

namespace cgotidy {

/// What the unread declarations of one file have declared so far, for the later ones to use.
struct UnreadFile {
  /// Headers are the known headers that the file names. Any `void *` may point to one of their
  /// structs.
  UnreadFile(const Vocabulary &Known, StringRef Path, StringRef Text, ArrayRef<StringRef> Headers);

  const Vocabulary &Known;
  bool IsCxx = false;
  bool HasHolders = false;
  std::vector<std::string> Headers;
  /// The names that unread declarations have declared at file scope.
  StringMap<Operand> FileNames;
  ArrayRef<Vocabulary::Scoped> InScope;
  /// The members by which those declarations hold a struct, or point to one.
  std::vector<StringRef> HeldAs;
  /// The functions that the file defines, each with the positions of the parameters that are
  /// declared with a struct's type. A struct may be passed there, since the body is judged anyway.
  StringMap<SmallVector<unsigned, 2>> Functions;
};

/// The names and operands in one declaration at file scope, or in one macro.
class UnreadScope {
protected:
  UnreadScope(UnreadFile &File, TokenSpan Tokens, bool IsMacro);

  bool is(size_t Index, std::initializer_list<StringRef> Spellings) const;
  bool isWord(size_t Index) const;
  bool isQualifier(size_t Index) const;
  /// The index of the next token at the same depth that is one of Ends, or is a closing bracket.
  size_t findFrom(size_t Index, std::initializer_list<StringRef> Ends) const;
  /// What the word at this index means by itself, if that bears on a struct.
  std::optional<Operand> rootAt(size_t Index) const;
  /// The same for the type of the declaration that starts at this index.
  std::optional<Operand> typeAt(size_t Index) const;
  void findOperands();
  bool namesStruct(StringRef Word) const;
  std::vector<std::string> ownWords() const;

  UnreadFile &File;
  const Vocabulary &Known;
  std::vector<Token> Code;
  bool IsMacro = false;
  /// The words for all structs that the declaration may involve. If empty, nothing else is filled
  /// in.
  std::vector<std::string> Words;

  bool IsFunction = false;
  /// It is defined outside its class, and names the members with nothing before them.
  bool IsMethod = false;
  /// The indexes of the name before the parameters, if any, and of the body or the initial value.
  size_t Function = std::numeric_limits<int>::max(), Body = 0;
  StringMap<Operand> Names;
  /// The kind of each declared name, by its token's index. The name of the type is marked Plain.
  llvm::DenseMap<size_t, Operand::Kind> Declarators;
  /// The operands, by the index of their first token.
  std::map<size_t, Operand> Operands;
  llvm::DenseSet<size_t> WholeEnds;

private:
  void findBody();
  void declareCompiledNames();
  void declareOwnClass();
  void addMeaning(StringRef Name, Operand::Kind What, ArrayRef<std::string> More);
  void declareUntypedParameters();
  /// The names of a type that holds the struct, and of its variables, stand for the struct too.
  void declareHolder();
  void name(size_t Index, const Operand &Type);
  /// Declares the names that follow a type at Index. A struct cannot be multiplied, so `rec *r` is
  /// a declaration whatever `rec` is.
  void declareAt(size_t Index);
  /// Widens an operand to a whole type, such as `const struct rec *` in a cast, sizeof or
  /// prototype.
  void takeInType(Operand &Value) const;
};

} // namespace cgotidy
