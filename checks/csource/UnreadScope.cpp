#include "checks/csource/UnreadScope.h"

#include "checks/files/Project.h"
#include "checks/text/Words.h"

namespace cgotidy {

UnreadFile::UnreadFile(const Vocabulary &Known, StringRef Path, StringRef Text,
                       ArrayRef<StringRef> Headers)
    : Known(Known), IsCxx(isCxxFile(Path)),
      HasHolders(Known.InScope.contains(Path) || hasAnyWord(Text, Known.Holders)),
      Headers(Headers.begin(), Headers.end()) {
  if (const auto Own = Known.InScope.find(Path); Own != Known.InScope.end() && !Text.empty())
    InScope = Own->second;
}

UnreadScope::UnreadScope(UnreadFile &File, TokenSpan Tokens, bool IsMacro)
    : File(File), Known(File.Known), Code(withOperators(Tokens)), IsMacro(IsMacro),
      Words(File.Headers) {
  declareCompiledNames();
  findBody();
  declareOwnClass();
  for (size_t Index = 0; Index < Code.size(); ++Index)
    if (const std::optional<Operand> Named = rootAt(Index))
      llvm::append_range(Words, Named->Words);
  declareUntypedParameters();
  llvm::sort(Words);
  Words.erase(llvm::unique(Words), Words.end());
  if (Words.empty())
    return;
  declareHolder();
  for (size_t Index = 0; Index < Code.size(); ++Index)
    declareAt(Index);
}

bool UnreadScope::is(size_t Index, std::initializer_list<StringRef> Spellings) const {
  return Index < Code.size() && Code[Index].isAnyOf(Spellings);
}

bool UnreadScope::isWord(size_t Index) const {
  return Index < Code.size() && Code[Index].Kind == TokenKind::Word;
}

bool UnreadScope::isQualifier(size_t Index) const {
  return is(Index, {"const", "volatile", "restrict", "__restrict", "__restrict__"});
}

size_t UnreadScope::findFrom(size_t Index, std::initializer_list<StringRef> Ends) const {
  for (; Index < Code.size() && !is(Index, Ends) && !Code[Index].closes(); ++Index)
    if (Code[Index].opens())
      Index = matchingBracket(Code, Index);
  return std::min(Index, Code.size());
}

std::optional<Operand> UnreadScope::rootAt(size_t Index) const {
  if (!isWord(Index))
    return std::nullopt;
  const StringRef Word = Code[Index].Text;
  const bool IsSelected = is(Index - 1, {".", "->"});
  if (IsSelected || (IsMethod && Index > Body && !Names.contains(Word))) {
    if (Known.UntypedMembers.contains(Word))
      return Operand{Operand::Untyped, startOfChain(Code, Index), Index + 1, {("*." + Word).str()}};
    if (File.HasHolders && Known.CarryingMembers.contains(Word))
      return Operand{Operand::Whole, startOfChain(Code, Index), Index + 1, {("." + Word).str()}};
    if (IsSelected)
      return std::nullopt;
  }
  for (const StringMap<Operand> *Scope : {&Names, &std::as_const(File.FileNames)})
    if (const auto Found = Scope->find(Word); Found != Scope->end())
      return Operand{Found->second.What, Index, Index + 1, Found->second.Words};
  if (Known.UntypedValues.contains(Word) && !Known.Carriers.contains(Word))
    return Operand{Operand::Untyped, Index, Index + 1, {("*" + Word).str()}};
  if (!Known.Carriers.contains(Word) && !Known.Parameters.contains(Word))
    return std::nullopt;
  const bool HasPlainResult = !Known.Carriers.contains(Word) && is(Index + 1, {"("});
  return Operand{HasPlainResult ? Operand::Plain : Operand::Whole, Index, Index + 1, {Word.str()}};
}

std::optional<Operand> UnreadScope::typeAt(size_t Index) const {
  while (is(Index, {"struct", "union"}) || isQualifier(Index))
    ++Index;
  return rootAt(Index);
}

void UnreadScope::findOperands() {
  Operands.clear();
  WholeEnds.clear();
  for (size_t Index = 0; Index < Code.size(); ++Index) {
    std::optional<Operand> Value = rootAt(Index);
    const auto Declared = Declarators.find(Index);
    if (!Value || (Declared != Declarators.end() && Declared->second == Operand::Plain))
      continue;
    if (Declared != Declarators.end()) {
      Value->End = is(Index + 1, {"["}) ? findFrom(Index + 1, {"=", ",", ";"}) : Index + 1;
      if (!is(Value->End, {"="}))
        continue;
    } else {
      takeInType(*Value);
      extend(*Value, Code, Known);
    }
    if (Value->What == Operand::Whole)
      WholeEnds.insert(Value->End);
    // If the start of a member's chain is an operand already, that operand is kept.
    Operands.try_emplace(Value->Begin, std::move(*Value));
  }
}

bool UnreadScope::namesStruct(StringRef Word) const {
  return !Known.Headers.contains(Word) && !Word.starts_with("*");
}

std::vector<std::string> UnreadScope::ownWords() const {
  std::vector<std::string> Own = Words;
  llvm::erase_if(Own, [&](StringRef Word) { return !namesStruct(Word); });
  return Own;
}

void UnreadScope::findBody() {
  const size_t Open = findFrom(0, {"{", "="});
  IsFunction = IsMacro || (is(Open, {"{"}) && !is(Code.size() - 1, {";"}));
  Body = IsMacro ? 0 : Open;
  if (const size_t Parameters = findFrom(0, {"("});
      !IsMacro && Parameters < Open && isWord(Parameters - 1)) {
    Function = Parameters - 1;
    if (!IsFunction)
      return;
    auto &Typed = File.Functions[Code[Function].Text];
    unsigned Position = 0;
    for (size_t At = Parameters; is(At, {"(", ","}); ++Position) {
      if (const std::optional<Operand> Type = typeAt(At + 1); Type && Type->What == Operand::Whole)
        Typed.push_back(Position);
      At = findFrom(At + 1, {","});
    }
  }
}

void UnreadScope::declareCompiledNames() {
  for (const auto &[Scope, Name, Meaning] : File.InScope)
    if (Meaning.What != Operand::Plain && !Code.empty() && Scope.Begin < Code.back().end() &&
        Code.front().Begin < Scope.End)
      addMeaning(Name, Meaning.What, Meaning.Words);
}

void UnreadScope::declareOwnClass() {
  const size_t Class = Function - (is(Function - 1, {"~"}) ? 3 : 2);
  IsMethod = IsFunction && isWord(Class) && is(Class + 1, {"::"});
  if (const std::optional<Operand> Own = IsMethod ? rootAt(Class) : std::nullopt) {
    addMeaning("this", Own->What, Own->Words);
    Declarators[Class] = Operand::Plain;
  }
}

void UnreadScope::addMeaning(StringRef Name, Operand::Kind What, ArrayRef<std::string> More) {
  llvm::append_range(Names.try_emplace(Name, Operand{What, 0, 0, {}}).first->second.Words, More);
}

/// A function may also be a method inside its class, or a lambda.
void UnreadScope::declareUntypedParameters() {
  for (size_t Open = 1; !Known.UntypedParameters.empty() && Open < Code.size(); ++Open) {
    if (!is(Open, {"("}) ||
        (Open - 1 != Function &&
         !is(matchingBracket(Code, Open) + 1, {"{", "const", "override", "final", "noexcept"})) ||
        is(Open - 1, {"if", "for", "while", "switch"}))
      continue;
    SmallVector<size_t> Ends;
    for (size_t At = Open; is(At, {"(", ","});)
      Ends.push_back(At = findFrom(At + 1, {","}));
    for (const std::string &Callee :
         {Code[Open - 1].Text.str(), Vocabulary::anyFunctionWith(Ends.size())})
      for (const unsigned Position : Known.UntypedParameters.lookup(Callee)) {
        const size_t Name = Position < Ends.size() ? Ends[Position] - 1 : Code.size();
        if (!isWord(Name) ||
            (Callee.front() == '(' && !(is(Name - 1, {"*"}) && is(Name - 2, {"void"}))))
          continue;
        Words.push_back("*" + Callee);
        addMeaning(Code[Name].Text, Operand::Untyped, Words.back());
        Declarators[Name] = Operand::Plain;
      }
  }
}

void UnreadScope::declareHolder() {
  const size_t Open = Body;
  if (IsFunction || !is(Open, {"{"}) || ownWords().empty())
    return;
  for (size_t Index = 0; Index < Code.size();
       Index = Index == Open ? matchingBracket(Code, Open) : Index + 1)
    if (isWord(Index) && !isQualifier(Index) &&
        !is(Index, {"struct", "union", "class", "typedef", "static", "extern"}))
      name(Index, {Operand::Whole, 0, 0, Words});
  for (size_t Index = Open, Close = matchingBracket(Code, Open); Index < Close; ++Index)
    if (const std::optional<Operand> Type = rootAt(Index); Type && Type->What == Operand::Whole)
      if (const size_t End = findFrom(Index, {";", ","}); isWord(End - 1))
        File.HeldAs.push_back(Code[End - 1].Text);
}

void UnreadScope::name(size_t Index, const Operand &Type) {
  const bool IsLocal = IsMacro || (Function < Code.size() && Index > Function);
  Operand &Named =
      (IsLocal ? Names : File.FileNames).try_emplace(Code[Index].Text, Type).first->second;
  for (const std::string &Word : Type.Words)
    if (!llvm::is_contained(Named.Words, Word))
      Named.Words.push_back(Word);
  Declarators[Index] = Type.What;
}

void UnreadScope::declareAt(size_t Index) {
  std::optional<Operand> Type = rootAt(Index);
  if (is(Index, {"void", "gpointer", "LPVOID", "PVOID"}) &&
      (!is(Index, {"void"}) || is(Index + 1, {"*"})))
    Type = Operand{Operand::Untyped, 0, 0, Words};
  else if (!Type || Type->What != Operand::Whole || is(Index - 1, {".", "->"}) ||
           Declarators.contains(Index))
    return;
  const bool IsParameter =
      is(enclosingBracket(Code, Index), {"("}) && !is(enclosingBracket(Code, Index) - 1, {"for"});
  for (size_t Next = Index + 1;; ++Next) {
    while (is(Next, {"*", "&"}) || isQualifier(Next))
      ++Next;
    if (!isWord(Next) || is(Index - 1, {"sizeof"}))
      break;
    name(Next, *Type);
    Declarators[Index] = Operand::Plain;
    if (Next = findFrom(Next, {",", ";", "{"}); IsParameter || !is(Next, {","}))
      break;
  }
}

void UnreadScope::takeInType(Operand &Value) const {
  while (is(Value.Begin - 1, {"struct", "union"}) || isQualifier(Value.Begin - 1))
    --Value.Begin;
  size_t End = Value.End;
  while (is(End, {"*"}) || isQualifier(End))
    ++End;
  if (is(End, {")", ","}))
    Value.End = End;
}

} // namespace cgotidy
