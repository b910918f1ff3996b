#include "checks/csource/UnreadValues.h"

#include "checks/facts/KnownFunctions.h"

namespace cgotidy {
namespace {

class UnreadJudge : UnreadScope {
public:
  UnreadJudge(UnreadFile &File, TokenSpan Tokens, function_ref<bool(const Token &)> IsUnread,
              bool IsMacro)
      : UnreadScope(File, Tokens, IsMacro), IsUnread(IsUnread) {}

  std::vector<UnreadRisk> run() && {
    judgeCallbacks();
    if (Words.empty())
      return std::move(Risks);
    const size_t Settled = Risks.size();
    // Code that was read may put an address in a variable that the rest then uses.
    for (size_t Before = -1; Before != Names.size();) {
      Before = Names.size();
      Risks.erase(Risks.begin() + static_cast<ptrdiff_t>(Settled), Risks.end());
      findOperands();
      for (const auto &[Begin, Value] : Operands)
        judge(Value);
    }
    for (size_t Index = 0; Index < Code.size(); ++Index)
      judgeToken(Index);
    return std::move(Risks);
  }

private:
  void add(size_t At, const Twine &What, bool IsHazard, ArrayRef<std::string> Involved,
           StringRef Callee = "") {
    // With only a `void *` involved there is no certain hazard, since it may hold something else.
    IsHazard &= llvm::any_of(Involved, [&](StringRef Word) { return namesStruct(Word); });
    if (IsUnread(Code[At]))
      Risks.push_back({Code[At].Begin, What.str(), IsHazard, Callee.str(), Involved.vec()});
  }

  /// A function whose address is taken here may get whatever goes through a function pointer.
  void judgeCallbacks() {
    for (size_t Index = 0; !Known.Callbacks.empty() && Index < Code.size(); ++Index)
      if (const auto Named = Known.Callbacks.find(Code[Index].Text);
          Named != Known.Callbacks.end() && !is(Index + 1, {"("}) && !is(Index - 1, {".", "->"}))
        add(Index, "a pointer to '" + Named->first() + "'", false, Named->second);
  }

  /// Whether a variable of the struct's type can take the value that starts here without a doubt.
  bool isTypedValue(size_t At) const {
    if (is(At, {"NULL", "nullptr", "0", "{"}) || (is(At, {"new"}) && isWord(At + 1)))
      return true;
    if (const auto Found = Operands.find(At); Found != Operands.end())
      return Found->second.What == Operand::Whole;
    return isWord(At) && is(At + 1, {"("}) && isAllocator(Code[At].Text);
  }

  /// A function that is itself unread may get its memory from anywhere, whatever it is called.
  bool isAllocator(StringRef Name) const {
    return (Name.ends_with("alloc") || effectOfC(Name) == Effect::Allocates) &&
           !File.Functions.contains(Name);
  }

  /// Whether the operand is all that one of the usual test libraries' macros compares with null.
  bool isCheckedForNull(const Operand &Value) const {
    const size_t Macro = Value.Begin - 2;
    if (Value.What != Operand::Whole || !is(Macro + 1, {"("}))
      return false;
    return is(Value.End, {")"})
               ? is(Macro, {"ASSERT_TRUE", "ASSERT_FALSE", "EXPECT_TRUE", "EXPECT_FALSE",
                            "assert_non_null", "assert_null", "TEST_ASSERT_NOT_NULL",
                            "TEST_ASSERT_NULL", "g_assert_nonnull", "g_assert_null"})
               : is(Macro, {"ASSERT_EQ", "ASSERT_NE", "EXPECT_EQ", "EXPECT_NE"}) &&
                     is(Value.End, {","}) && is(Value.End + 1, {"nullptr", "NULL"});
  }

  bool isTested(const Operand &Value) const {
    const size_t Before = Value.Begin - 1;
    return is(Before, {"!", "==", "!=", "&&", "||"}) ||
           is(Value.End, {"==", "!=", "&&", "||", "?"}) ||
           (is(Before, {"("}) && is(Before - 1, {"if", "while"}) && is(Value.End, {")"})) ||
           isCheckedForNull(Value) ||
           (is(Before, {";", "{", "}", ")", "++", "--"}) && is(Value.End, {";"}) &&
            !isCast(Before)) ||
           (Value.What == Operand::Whole &&
            (is(Value.End, {"++", "--", "+=", "-=", "<", "<=", ">="}) || is(Before, {"++", "--"})));
  }

  bool isCast(size_t Close) const { return is(Close, {")"}) && endsCast(Code, Close); }

  /// Whether the call is like `memset(r, 0, n * sizeof *r)`. Open is the index of its parenthesis.
  bool clearsWhole(size_t Open) const {
    const bool HasValue = is(Open - 1, {"memset"});
    const size_t Count = findFrom(Open + 1, {","}) + (HasValue ? 3 : 1);
    if (!(HasValue ? is(Count - 2, {"0"})
                   : is(Open - 1, {"bzero", "explicit_bzero", "ZeroMemory", "SecureZeroMemory"})) ||
        !isTypedValue(Open + 1))
      return false;
    // The count must be a product of one size and of names.
    unsigned Sizes = 0;
    for (size_t At = Count, Close = matchingBracket(Code, Open); At < Close; ++At) {
      if (const auto Size = Operands.find(At);
          Size != Operands.end() && Size->second.What == Operand::Size) {
        // `sizeof(r)` beside a factor is the size of the pointer, and not that of an array.
        if (At > Count && is(At + 2, {Code[Open + 1].Text}) && is(At + 3, {")"}))
          return false;
        ++Sizes;
        At = Size->second.End - 1;
      } else if (isWord(At) ? is(At + 1, {"("}) : !is(At, {"*", ".", "->", "(", ")"})) {
        return false;
      }
    }
    return Sizes == 1;
  }

  /// Whether the operand is all that a `new` or a `delete` is given. Values in parentheses after
  /// the type may go to the members by position.
  bool isMadeOrDeleted(const Operand &Value) const {
    const bool IsEnclosed = is(Value.Begin - 1, {"("}) && is(Value.End, {")"});
    const size_t Before = Value.Begin - (IsEnclosed ? 2 : 1);
    const bool HasValues = is(Value.End - 1, {")"}) && !is(Value.End - 2, {"("});
    return Value.What == Operand::Whole && is(Value.End + (IsEnclosed ? 1 : 0), {";"}) &&
           (is(Before - (is(Before, {"]"}) ? 2 : 0), {"delete"}) ||
            (is(Before, {"new"}) && !HasValues && is(Before - 1, {"="}) &&
             WholeEnds.contains(Before - 1)));
  }

  void judgeArgument(const Operand &Value, size_t Open) {
    const StringRef Callee = Code[Open - 1].Text;
    unsigned Position = 0;
    for (size_t At = findFrom(Open + 1, {","}); At < Value.Begin; At = findFrom(At + 1, {","}))
      ++Position;
    const bool IsOwn = llvm::is_contained(File.Functions.lookup(Callee), Position) &&
                       Value.What != Operand::MemberAddress && Value.What != Operand::Size &&
                       !is(Open - 2, {".", "->"});
    if (IsOwn || clearsWhole(Open) || (Open < Body && Open - 1 == Function))
      return;
    // What a function that was read does with its parameters was judged only for whole structs.
    if ((Value.What == Operand::Size ||
         (Value.What == Operand::MemberAddress && is(Value.Begin, {"&"}))) &&
        effectOfC(Callee) == Effect::Unknown && !isAllocator(Callee))
      return add(Value.Begin, "a call of '" + Callee + "'", false, Value.Words);
    add(IsUnread(Code[Open]) ? Open - 1 : Value.Begin, "a call of '" + Callee + "'",
        Value.What != Operand::MemberAddress, Value.Words, Callee);
  }

  void judgeCast(Operand Value) {
    const size_t Close = Value.Begin - 1, Open = matchingBracket(Code, Close);
    if (is(Open + 1, {"void"}) && Open + 2 == Close)
      return;
    if (is(Close - 1, {"*"}) && !is(Close - 2, {"void"}))
      return add(Close - 1, "a cast", Value.What != Operand::MemberAddress && File.Headers.empty(),
                 Value.Words);
    Value.Begin = Open;
    Value.What = Value.What == Operand::Whole ? Operand::Untyped : Value.What;
    judge(Value);
  }

  void judge(const Operand &Value) {
    const auto &[What, Begin, End, Involved] = Value;
    if (What == Operand::Plain || isMadeOrDeleted(Value))
      return;
    // A value that is cast to a pointer to the struct could point to anything.
    if (What == Operand::Whole && isCast(End - 1) && is(End - 2, {"*"}) && End < Code.size() &&
        (isWord(End) || is(End, {"&", "(", "*"}))) {
      if (!is(End, {"NULL"}) && !isAllocator(Code[End].Text))
        add(End - 2, "a cast", File.Headers.empty(), Involved);
      return;
    }
    if (isCast(Begin - 1))
      return judgeCast(Value);
    if (What == Operand::Size && (is(End, {"==", "!=", "<", ">", "<=", ">=", "-"})))
      return add(Begin, "a use of the layout", true, Involved);
    // `sizeof a / sizeof *a`, the length of an array, is harmless.
    if (What == Operand::Size && ((is(End, {"/"}) && is(End + 1, {"sizeof"})) ||
                                  (is(Begin - 1, {"/"}) && isSizeEnd(Begin - 1))))
      return;
    if (What != Operand::Size && isTested(Value))
      return;
    const size_t Around = enclosingBracket(Code, Begin);
    // A range's loop variable is judged as the struct, and a capture where the lambda uses it.
    if (is(Begin - 1, {":"}) && is(Around - 1, {"for"}) && is(End, {")"}) && isWord(Begin - 2)) {
      Names.try_emplace(Code[Begin - 2].Text, Operand{Operand::Whole, 0, 0, Involved});
      Declarators[Begin - 2] = Operand::Plain;
      return;
    }
    if (is(End - 1, {"this"}) &&
        (is(Begin - 1, {"[", ","}) ? is(Around, {"["})
                                   : is(Begin - 1, {"return"}) && is(Begin, {"*"})))
      return;
    const bool TakesAnything =
        What != Operand::Whole && (What != Operand::Untyped || Operands.count(End + 1) > 0);
    if (is(End, {"="}) && (TakesAnything || isTypedValue(End + 1)))
      return;
    const bool IsStored = is(Begin - 1, {"="});
    // Where a function's result goes was seen from its other returns.
    if (What == Operand::Untyped &&
        (Begin < Body || (is(Begin - 1, {"return"}) && Function < Code.size() &&
                          Known.UntypedValues.contains(Code[Function].Text))))
      return;
    if (What == Operand::Whole &&
        ((IsStored && WholeEnds.contains(Begin - 1)) || (Begin < Body && !is(End, {"="})) ||
         (is(Begin - 1, {"return"}) && Declarators.lookup(Function) == Operand::Whole)))
      return;
    if (IsStored && isWord(Begin - 2) && !is(Begin - 3, {".", "->"}) && !IsUnread(Code[Begin]))
      Names.try_emplace(Code[Begin - 2].Text,
                        Operand{What == Operand::Whole ? Operand::Untyped : What, 0, 0, Involved});
    size_t Open = Around;
    if (What == Operand::Size && is(Open, {"("}) && is(Open - 1, {","}))
      Open = enclosingBracket(Code, Open);
    if (!is(End, {"="}) && !IsStored && is(Open, {"("}) && isWord(Open - 1) &&
        !is(Open - 1, {"if", "for", "while", "switch", "return", "sizeof"}))
      return judgeArgument(Value, Open);
    add(Begin, "a use of no harmless form", false, Involved);
  }

  bool isSizeEnd(size_t End) const {
    return llvm::any_of(Operands, [&](const auto &Entry) {
      return Entry.second.What == Operand::Size && Entry.second.End == End;
    });
  }

  /// Whether the word is declared with a type of the standard library, as in `std::mutex guard`.
  bool isNamedAfterType(size_t Name) const {
    if (!isWord(Name))
      return false;
    size_t Start = Name;
    while (Start > 0 && !is(Start - 1, {";", "{", "}", "(", "=", "return"}))
      --Start;
    return is(Start, {"std"}) && (isWord(Name - 1) || is(Name - 1, {">"}));
  }

  /// The words for what a list may initialise: none for `int primes[] = {2, 3}`, and all if nothing
  /// beside it names its type.
  std::vector<std::string> wordsForList(size_t Open) const {
    for (size_t Outer = enclosingBracket(Code, Open);
         is(Outer, {"{"}) && (is(Outer - 1, {"=", ",", "{"}) || isCast(Outer - 1)) &&
         is(Open - 1, {"{", ",", "="});
         Outer = enclosingBracket(Code, Open))
      Open = Outer;
    const bool IsOfVariable = is(Open - 1, {"="}) || isNamedAfterType(Open - 1);
    if (IsMacro || (!IsOfVariable && !isCast(Open - 1)))
      return ownWords();
    size_t Start = IsOfVariable ? Open - 1 : matchingBracket(Code, Open - 1);
    while (IsOfVariable && Start > 0 && !is(Start - 1, {";", "{"})) {
      // The type may be a struct that is defined on the spot.
      const size_t Members = is(--Start, {"}"}) ? matchingBracket(Code, Start) : Code.size();
      if (Members < Start &&
          (is(Members - 1, {"struct", "union"}) || is(Members - 2, {"struct", "union"})))
        Start = Members;
    }
    std::vector<std::string> Named;
    size_t WordCount = 0;
    for (size_t Index = Start; Index < Open; ++Index) {
      if (is(Index, {"auto", "decltype", "typeof", "__typeof__", ".", "->"}))
        return ownWords();
      if (const std::optional<Operand> Root = rootAt(Index))
        llvm::copy_if(Root->Words, std::back_inserter(Named),
                      [&](StringRef Word) { return namesStruct(Word); });
      WordCount += isWord(Index) ? 1 : 0;
    }
    // C++ can assign a list to a variable that was declared elsewhere.
    return Named.empty() && File.IsCxx && WordCount < 2 && is(Open - 1, {"="}) ? ownWords() : Named;
  }

  /// Reports what is a risk even where no operand is seen, such as a braced list or an offsetof.
  void judgeToken(size_t Index) {
    if (!IsUnread(Code[Index]))
      return;
    const bool NamesStruct = llvm::any_of(Words, [&](StringRef Word) { return namesStruct(Word); });
    if (NamesStruct && isPositionalList(Code, Index, File.IsCxx))
      add(Index, "an initialiser", true, wordsForList(Index));
    if (NamesStruct &&
        is(Index, {"_Static_assert", "static_assert", "offsetof", "union", "reinterpret_cast"}))
      add(Index, is(Index, {"reinterpret_cast"}) ? "a cast" : "a use of the layout", true,
          ownWords());
    // A macro may stand for a row of a table.
    if (NamesStruct && isWord(Index) && is(Index - 1, {"{", ","}) && is(Index + 1, {"("}))
      if (const size_t Table = enclosingBracket(Code, Index);
          is(Table, {"{"}) && is(Table - 1, {"="}) && is(Table - 2, {"]"}))
        add(Index, "an initialiser", false, wordsForList(Table));
    if (is(Index, {"return"}) && Declarators.count(Function) > 0 &&
        Declarators.lookup(Function) == Operand::Whole && !isTypedValue(Index + 1))
      add(Index, "an untyped result", false, ownWords());
    const auto Taken = Known.Parameters.find(Code[Index].Text);
    if (Taken == Known.Parameters.end() || !is(Index + 1, {"("}) || is(Index - 1, {".", "->"}))
      return;
    // C turns any `void *` into the parameter's type, and another declaration may lack that type.
    unsigned Position = 0;
    for (size_t At = Index + 1; is(At, {"(", ","}); At = findFrom(At + 1, {","}), ++Position) {
      if (llvm::is_contained(Taken->second, Position) &&
          !(Index == Function ? typeAt(At + 1).has_value() : isTypedValue(At + 1)))
        add(Index, "an untyped argument of '" + Taken->first() + "'", false, Taken->first().str());
    }
  }

  function_ref<bool(const Token &)> IsUnread;
  std::vector<UnreadRisk> Risks;
};

} // namespace

std::vector<UnreadRisk> risksIn(TokenSpan Declaration, function_ref<bool(const Token &)> IsUnread,
                                UnreadFile &File) {
  return UnreadJudge(File, Declaration, IsUnread, /*IsMacro=*/false).run();
}

static std::vector<UnreadRisk> risksInMacro(TokenSpan Body, UnreadFile &File) {
  const auto Always = [](const Token &) { return true; };
  return UnreadJudge(File, Body, Always, /*IsMacro=*/true).run();
}

std::vector<UnreadRisk> risksInMacro(TokenSpan Body, const Vocabulary &Known, StringRef Path) {
  UnreadFile File(Known, Path, "", {});
  return risksInMacro(Body, File);
}

bool isHarmlessForAnyArguments(TokenSpan Body, TokenSpan Parameters, const Vocabulary &Known) {
  UnreadFile File(Known, "", "", {});
  const Operand Anything{Operand::Untyped, 0, 0, {"*"}};
  File.FileNames["__VA_ARGS__"] = Anything;
  for (const Token &Next : Parameters)
    if (Next.Kind == TokenKind::Word)
      File.FileNames[Next.Text] = Anything;
  return llvm::all_of(risksInMacro(Body, File), [](const UnreadRisk &Risk) {
    return !Risk.Callee.empty() && ignoresLayout(effectOfC(Risk.Callee));
  });
}

} // namespace cgotidy
