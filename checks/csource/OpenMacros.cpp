#include "checks/csource/OpenMacros.h"

#include "checks/text/Words.h"

namespace cgotidy {

static bool isFreeName(TokenSpan Code, size_t Index) {
  return Code[Index].Kind == TokenKind::Word && !llvm::isDigit(Code[Index].Text.front()) &&
         (Index == 0 || !Code[Index - 1].isAnyOf({".", "->"}));
}

/// Whether the word is declared with a value here, as in `char *text = ...`.
static bool isInitialised(TokenSpan Code, size_t Index) {
  size_t Type = Index;
  while (Type > 0 && Code[Type - 1].is("*"))
    --Type;
  return Type > 0 && Index + 1 < Code.size() && Code[Index + 1].is("=") &&
         Code[Type - 1].Kind == TokenKind::Word &&
         !Code[Type - 1].isAnyOf({"else", "do", "return"});
}

void OpenMacros::add(const MacroText &Macro, bool IsUnread, StringRef OnlyIn) {
  Definition Added{withOperators(Macro.Body), Macro.HasParameters, IsUnread, OnlyIn};
  bool IsOpen = false;
  // The parameters and the macro's own variables, each with the token at which its scope ends.
  StringMap<size_t> OwnNames;
  for (const Token &Next : Macro.Parameters)
    OwnNames[Next.Text] = Added.Body.size();
  for (const auto &[Index, Next] : llvm::enumerate(Added.Body)) {
    if (!isFreeName(Added.Body, Index))
      continue;
    if (Index >= OwnNames.lookup(Next.Text) && isInitialised(Added.Body, Index)) {
      const size_t Open = enclosingBracket(Added.Body, Index);
      OwnNames[Next.Text] = Open < Index ? matchingBracket(Added.Body, Open) : Added.Body.size();
    }
    if (Index < OwnNames.lookup(Next.Text))
      Next.Text = "0";
    else
      IsOpen = true;
  }
  if (!IsOpen)
    return;
  HasUnreadDefinition |= IsUnread;
  Definitions[Macro.Name].push_back(std::move(Added));
}

bool OpenMacros::areUsedIn(StringRef Text, bool HasUnreadParts) const {
  bool IsUsed = false;
  if (HasUnreadDefinition || (HasUnreadParts && !Definitions.empty()))
    forEachWord(Text, [&](StringRef Word) { IsUsed = IsUsed || Definitions.contains(Word); });
  return IsUsed;
}

/// The words that stand where a variable is declared.
static StringSet<> variablesOf(TokenSpan Code) {
  StringSet<> Names;
  for (size_t Index = 1; Index + 1 < Code.size(); ++Index)
    if (isFreeName(Code, Index) && Code[Index + 1].isAnyOf({",", ")", ";", "=", "[", ":"}) &&
        (Code[Index - 1].Kind == TokenKind::Word || Code[Index - 1].isAnyOf({"*", "&"})))
      Names.insert(Code[Index].Text);
  return Names;
}

/// Appends the macro's unread bodies that name the caller's variables, and those of the macros in
/// the others. Returns whether there were any.
bool OpenMacros::appendBodies(StringRef Name, bool IsUnread, const Caller &Around,
                              StringSet<> &Visited, std::vector<Token> &Into) const {
  const auto Found = Definitions.find(Name);
  if (Found == Definitions.end() || !Visited.insert(Name).second)
    return false;
  const size_t Start = Into.size();
  for (const Definition &Macro : Found->second) {
    if (!Macro.OnlyIn.empty() && Macro.OnlyIn != Around.Path)
      continue;
    const size_t Before = Into.size();
    const bool Counts = IsUnread || Macro.IsUnread;
    bool IsOpen = false;
    if (Before > Start)
      Into.push_back({TokenKind::Punctuation, ";"});
    for (const auto &[Index, Next] : llvm::enumerate(Macro.Body)) {
      const bool IsFree = isFreeName(Macro.Body, Index);
      if (IsFree && appendBodies(Next.Text, Counts, Around, Visited, Into))
        IsOpen = true;
      else if (Counts)
        Into.push_back(Next);
      IsOpen |= Counts && IsFree && Around.Variables.contains(Next.Text);
    }
    if (!IsOpen)
      Into.resize(Before);
  }
  return Into.size() > Start;
}

std::vector<Token> OpenMacros::expand(StringRef Path, TokenSpan Function,
                                      function_ref<bool(const Token &)> IsUnread) const {
  const Caller Around{Path, variablesOf(Function)};
  std::vector<Token> Expanded;
  bool HasChanged = false;
  for (size_t Index = 0; Index < Function.size(); ++Index) {
    const Token &Use = Function[Index];
    const size_t Before = Expanded.size();
    StringSet<> Visited;
    if (Use.Kind != TokenKind::Word ||
        !appendBodies(Use.Text, IsUnread(Use), Around, Visited, Expanded)) {
      Expanded.push_back(Use);
      continue;
    }
    HasChanged = true;
    for (Token &Next : llvm::drop_begin(Expanded, Before))
      Next.Begin = Use.Begin;
    if (Definitions.at(Use.Text).front().HasParameters && Index + 1 < Function.size() &&
        Function[Index + 1].is("("))
      Index = matchingBracket(Function, Index + 1);
  }
  return HasChanged ? Expanded : std::vector<Token>();
}

} // namespace cgotidy
