#include "checks/csource/UnreadCode.h"

#include "checks/csource/OpenMacros.h"
#include "checks/text/Words.h"

namespace cgotidy {
namespace {

/// The use for a function that did not compile. Its words are those of the function, and of every
/// macro that the function may expand.
UnreadUse useBy(const BodyError &Fault, const MacrosByPlace &Macros, const CSide &Side,
                const SourceFiles &Files) {
  UnreadUse Use;
  Use.BrokenFunction = Fault.Function;
  Use.Why = {Fault.Error.Where,
             "'" + Fault.Function +
                 "' may use it, and Clang cannot read that: " + Fault.Error.Message};
  const auto Add = [&](StringRef Text) {
    forEachWord(Text, [&](StringRef Word) { Use.Words.insert(Word); });
  };
  for (const Location &Where : {Fault.FunctionAt, Fault.Error.Where}) {
    const StringRef Text = Side.textOf(Where.File, Files);
    forEachDeclaration(tokenizeCode(Text), Text, [&](TokenSpan Code) {
      if (!Range{Code.front().Begin, Code.back().end()}.contains(Where.Offset))
        return;
      // Only to an assembler are the words in a string names.
      const bool HasAssembly = llvm::any_of(
          Code, [](const Token &Next) { return Next.Text.contains_insensitive("asm"); });
      for (const Token &Next : Code)
        if (HasAssembly || Next.Kind != TokenKind::Quoted)
          Add(Next.Text);
    });
  }
  for (size_t Before = 0; Before != Use.Words.size();) {
    Before = Use.Words.size();
    for (const auto &[Where, Macro] : Macros)
      if (Use.Words.contains(Macro.Name))
        Add(Side.textOf(Where.File, Files).slice(Macro.Body.Begin, Macro.Body.End));
  }
  return Use;
}

bool mayDefineList(StringRef Text) {
  for (StringRef Rest : llvm::drop_begin(llvm::split(Text, "define"))) {
    const auto [Line, Next] = Rest.split('\n');
    if (Line.contains('{') || (Line.rtrim().ends_with("\\") && Next.ltrim().starts_with("{")))
      return true;
  }
  return false;
}

/// Whether the word starts a statement that is only a call, as in `LOG("start");`.
bool isStatement(TokenSpan Code, size_t Word) {
  if (Word == 0 || Word + 1 == Code.size() || !Code[Word + 1].is("("))
    return false;
  const size_t After = matchingBracket(Code, Word + 1) + 1;
  return After < Code.size() && Code[After].is(";") &&
         llvm::is_contained({";", "{", "}", "else"}, Code[Word - 1].Text);
}

bool isInAny(ArrayRef<Range> Sorted, const Token &Next) {
  const auto *Part =
      llvm::partition_point(Sorted, [&](Range Candidate) { return Candidate.End <= Next.Begin; });
  return Part != Sorted.end() && Part->contains(Next.Begin);
}

class Finder {
public:
  Finder(Vocabulary Words, const CSide &Side) : Known(std::move(Words)) {
    for (const Vocabulary::Scoped &Named : Known.InScope.lookup(""))
      if (Named.Meaning.What != Operand::Plain)
        Shared.try_emplace(Named.Name, Named.Meaning);
    for (const CompiledUnit &Unit : Side.usableUnits())
      if (isCxxFile(Unit.File))
        for (const std::string &Path : llvm::make_first_range(Unit.Facts->Skipped))
          ReadAsCxx.insert(Path);
  }

  void scanFile(StringRef Path, StringRef Text, ArrayRef<Range> Unread, StringRef Setting) {
    const bool IsWhole = Unread.front() == WholeFile;
    const std::vector<StringRef> Headers =
        IsWhole ? Known.headersNamedIn(Text) : std::vector<StringRef>();
    if (Headers.empty() && !hasAnyWord(Text, Known.Words) && !mayDefineList(Text) &&
        !namesShared(Text) && !Known.InScope.contains(Path))
      return;
    const auto IsUnread = [&](const Token &Next) { return isInAny(Unread, Next); };
    UnreadFile File(Known, Path, Text, Headers);
    File.FileNames = Shared;
    File.IsCxx |= ReadAsCxx.contains(Path);
    forEachDeclaration(tokenizeCode(Text), Text, [&](TokenSpan Code) {
      for (const Token &Next : Code)
        if (Next.Kind == TokenKind::Directive && IsUnread(Next))
          scanDirective(Path, Text, Next, Setting);
      if (llvm::none_of(Code, IsUnread))
        return;
      scanDefinition(Path, Code, IsUnread, Setting);
      scanIncludedValues(Path, Code, IsUnread, Setting);
      const size_t Before = Uses.size();
      add(Path, risksIn(Code, IsUnread, File), Setting);
      const TokenSpan Head = Code.take_until([](const Token &Next) { return Next.opens(); });
      for (UnreadUse &Use : llvm::drop_begin(Uses, Before)) {
        Use.IsStatic = llvm::any_of(Head, [](const Token &Next) { return Next.is("static"); });
        Use.IsInUnreadFile = IsWhole;
      }
      Known.CarryingMembers.insert(File.HeldAs.begin(), File.HeldAs.end());
      File.HeldAs.clear();
    });
    if (isHeader(Path))
      Shared = std::move(File.FileNames);
  }

  void scanOpenMacros(StringRef Path, StringRef Text, ArrayRef<Range> Unread,
                      const OpenMacros &Macros) {
    if (!hasAnyWord(Text, Known.Words) || !Macros.areUsedIn(Text, !Unread.empty()))
      return;
    UnreadFile File(Known, Path, Text, {});
    File.IsCxx |= ReadAsCxx.contains(Path);
    const auto IsUnread = [&](const Token &Next) { return isInAny(Unread, Next); };
    const auto IsNew = [&](const Token &Next) {
      return Next.Text.data() != Text.data() + Next.Begin || IsUnread(Next);
    };
    const auto IsKnown = [&](const Token &Next) { return Known.Words.contains(Next.Text); };
    forEachDeclaration(tokenizeCode(Text), Text, [&](TokenSpan Code) {
      if (!Code.back().is("}") || llvm::none_of(Code, IsKnown))
        return;
      if (const std::vector<Token> Expanded = Macros.expand(Path, Code, IsUnread);
          !Expanded.empty())
        add(Path, risksIn(Expanded, IsNew, File),
            "in a macro that this build does not expand here");
    });
  }

  /// A macro that is empty in this build may give a list further values in another.
  void scanEmptyMacros(StringRef Path, StringRef Text, const std::set<unsigned> &Offsets) {
    const auto MayBeValue = [&](unsigned Offset) {
      const StringRef Before = Text.take_front(Offset).rtrim();
      return Before.ends_with("{") || Before.ends_with(",") || Before.ends_with("}") ||
             Before.ends_with("/");
    };
    if (llvm::none_of(Offsets, MayBeValue) || !hasAnyWord(Text, Known.Words))
      return;
    forEachDeclaration(tokenizeCode(Text), Text, [&](TokenSpan Code) {
      for (size_t Index = 1; Index < Code.size(); ++Index) {
        if (Offsets.count(Code[Index].Begin) == 0)
          continue;
        size_t Open = enclosingBracket(Code, Index);
        while (Open < Code.size() && Open > 0 && Code[Open - 1].isAnyOf({"{", ","}))
          Open = enclosingBracket(Code, Open);
        if (Open < Code.size() && Open > 0 && Code[Open].is("{") && Code[Open - 1].is("="))
          addListMacro(Path, Code[Index], Code);
      }
    });
  }

  /// Finds the uses within the parts. The macro around a dropped argument is not among them, since
  /// VariantMacros judges what else it may mean.
  void scanDormant(StringRef Path, StringRef Text, ArrayRef<Range> Parts) {
    if (Parts.empty())
      return;
    const auto Before = static_cast<ptrdiff_t>(Uses.size());
    scanFile(Path, Text, Parts,
             "in a macro's argument or a template that this build does not compile");
    const auto IsOutside = [&](const UnreadUse &Use) {
      return llvm::none_of(Parts, [&](Range Part) {
        return Part.contains(Use.Why.Where.Offset) &&
               Text.slice(Part.Begin, Part.End).contains(Use.Callee);
      });
    };
    Uses.erase(std::remove_if(Uses.begin() + Before, Uses.end(), IsOutside), Uses.end());
    for (UnreadUse &Use : llvm::drop_begin(Uses, Before))
      Use.IsBoundInPlace = Use.MacroName.empty();
  }

  /// Lets a macro that gives a struct, its type or its size stand for that in unread code.
  void learnMacro(StringRef Name, StringRef Body, bool HasParameters, StringRef Path) {
    if (!hasAnyWord(Body, Known.Words))
      return;
    const bool IsSize = findName(Body, "sizeof") || findName(Body, "offsetof");
    Operand Meaning{IsSize ? Operand::Size : Operand::Whole, 0, 0, {}};
    if (!HasParameters && (IsSize || Body.find_first_of("({.>") == StringRef::npos)) {
      forEachWord(Body, [&](StringRef Word) {
        if (Known.Carriers.contains(Word))
          Meaning.Words.push_back(Word.str());
      });
    } else {
      // What is a risk in the body by itself, as `(&slots[i])` is, may be the macro's value.
      Meaning.What = Operand::Untyped;
      for (const UnreadRisk &Risk : risksInMacro(tokenizeCode(Body), Known, Path))
        if (Risk.Callee.empty() && !Risk.IsHazard)
          llvm::append_range(Meaning.Words, Risk.Words);
    }
    if (!Meaning.Words.empty())
      Shared.try_emplace(Name, std::move(Meaning));
  }

  void scanMacro(StringRef Path, StringRef Name, TokenSpan Body, StringRef Setting) {
    if (Body.empty())
      return;
    const auto Always = [](const Token &) { return true; };
    const size_t Before = Uses.size();
    scanDefinition(Path, Body, Always, Setting);
    add(Path, risksInMacro(Body, Known, Path), Setting);
    if (isPositionalList(Body, 0, isCxxFile(Path))) {
      UnreadUse &Use = Uses.emplace_back();
      Use.Why = {{Path.str(), Body.front().Begin},
                 ("an initialiser that may involve it is " + Setting).str()};
      Use.BareListLength = splitAt(Body.drop_front().drop_back(), ",").size();
    }
    for (UnreadUse &Use : llvm::drop_begin(Uses, Before))
      Use.MacroName = Name;
  }

  /// Finds the uses of macros that another build may define as a braced list. Such a macro may
  /// initialise any struct that the declaration around it names.
  void scanListMacros(StringRef Path, StringRef Text, const StringSet<> &Lists) {
    if (Lists.empty() || !hasAnyWord(Text, Lists))
      return;
    forEachDeclaration(tokenizeCode(Text), Text, [&](TokenSpan Code) {
      const Token *Macro = llvm::find_if(Code, [&](const Token &Next) {
        return Lists.contains(Next.Text) && !isStatement(Code, &Next - Code.begin());
      });
      if (Macro != Code.end())
        addListMacro(Path, *Macro, Code);
    });
  }

  void forgetSharedNames() { Shared.clear(); }

  std::vector<UnreadUse> Uses;

private:
  void addListMacro(StringRef Path, const Token &Macro, TokenSpan Declaration) {
    UnreadUse &Use = Uses.emplace_back();
    Use.Why = {{Path.str(), Macro.Begin},
               ("another build may define '" + Macro.Text + "' as a list of its values").str()};
    for (const Token &Next : Declaration)
      Use.Words.insert(Next.Text);
  }

  bool namesShared(StringRef Text) const {
    return llvm::any_of(Shared.keys(),
                        [&](StringRef Name) { return findName(Text, Name).has_value(); });
  }

  void scanDirective(StringRef Path, StringRef Text, const Token &Directive, StringRef Setting) {
    const MacroText Macro(Text, Directive);
    scanMacro(Path, Macro.Name, Macro.Body, Setting);
  }

  /// Another build may define the same struct, which its mirrors would have to suit too.
  void scanDefinition(StringRef Path, TokenSpan Code, function_ref<bool(const Token &)> IsUnread,
                      StringRef Setting) {
    const Token *Open = llvm::find_if(Code, [](const Token &Next) { return Next.is("{"); });
    const TokenSpan Head = Code.take_front(Open - Code.begin());
    const Token *Keyword = llvm::find_if(Head, [](const Token &Next) { return Next.is("struct"); });
    if (llvm::none_of(Code, [&](const Token &Next) { return Known.Words.contains(Next.Text); }) ||
        Open == Code.end() || Keyword == Head.end() || !IsUnread(*Open) || Head.back().is("=") ||
        !Code.back().is(";"))
      return;
    UnreadUse &Use = Uses.emplace_back();
    Use.Why = {{Path.str(), Keyword->Begin}, ("another definition of it is " + Setting).str()};
    Use.IsDefinition = true;
    Use.Words.insert(Head.back().Text);
    for (const Token &Next : Code.drop_front(matchingBracket(Code, Head.size())))
      Use.Words.insert(Next.Text);
  }

  /// An `#include` in an initialiser may bring values, which no fix would rewrite.
  void scanIncludedValues(StringRef Path, TokenSpan Code,
                          function_ref<bool(const Token &)> IsUnread, StringRef Setting) {
    const Token *Open = llvm::find_if(Code, [](const Token &Next) { return Next.is("{"); });
    if (Open == Code.begin() || Open == Code.end() || !Open[-1].is("="))
      return;
    const Token *Include = std::find_if(Open, Code.end(), [&](const Token &Next) {
      return Next.Kind == TokenKind::Directive && IsUnread(Next) && Next.Text.contains("include");
    });
    if (Include == Code.end())
      return;
    UnreadUse &Use = Uses.emplace_back();
    Use.Why = {{Path.str(), Include->Begin},
               ("a file that may hold its values is included " + Setting).str()};
    Use.IsOnlyDoubt = true;
    for (const Token &Next : ArrayRef(Code.begin(), Open))
      Use.Words.insert(Next.Text);
  }

  void add(StringRef Path, ArrayRef<UnreadRisk> Risks, StringRef Setting) {
    for (const UnreadRisk &Risk : Risks) {
      UnreadUse &Use = Uses.emplace_back();
      Use.Why = {{Path.str(), Risk.Offset}, Risk.What + " that may involve it is " + Setting.str()};
      Use.Words.insert(Risk.Words.begin(), Risk.Words.end());
      Use.IsOnlyDoubt = !Risk.IsHazard;
      Use.Callee = Risk.Callee;
    }
  }

  Vocabulary Known;
  StringSet<> ReadAsCxx;
  /// The names that macros, and the unread parts of headers, give to every file.
  StringMap<Operand> Shared;
};

OpenMacros openMacrosIn(const CSide::PartsByFile &UnreadParts, const CSide &Side,
                        const SourceFiles &Files) {
  OpenMacros Macros;
  for (const auto &Entry : UnreadParts) {
    const auto &[Path, Parts] = Entry;
    // What a source that was not compiled defines is its own.
    const bool IsPrivate = !isHeader(Path) && !Parts.empty() && Parts.front() == WholeFile;
    forEachMacroIn(Side.textOf(Path, Files), WholeFile, [&](const MacroText &Macro) {
      if (!Macro.Body.empty())
        Macros.add(Macro, isInAny(Entry.second, Macro.Body.front()),
                   IsPrivate ? StringRef(Entry.first) : "");
    });
  }
  return Macros;
}

} // namespace

std::vector<UnreadUse> findUnreadUses(const CSide &Side, const Vocabulary &Known,
                                      const SourceFiles &Files) {
  const CSide::PartsByFile Skipped = Side.inEveryUnit(&CUnit::Skipped);
  MacrosByPlace Macros;
  std::map<std::string, std::set<unsigned>> EmptyMacros;
  std::vector<std::string> Unread = Side.UnreadFiles;
  for (const CompiledUnit &Unit : Side.Units) {
    if (!Unit.Facts->Errors.empty() && !llvm::is_contained(Unread, Unit.File))
      Unread.push_back(Unit.File);
    if (!Unit.isUsable())
      continue;
    for (const auto &[Where, Macro] : Unit.Facts->Macros)
      if (const auto [Entry, IsNew] = Macros.try_emplace(Where, Macro); !IsNew)
        Entry->second.Expansions += Macro.Expansions;
    for (const Location &Where : Unit.Facts->EmptyExpansions)
      EmptyMacros[Where.File].insert(Where.Offset);
  }

  Finder Found(Known, Side);
  for (const auto &[Where, Macro] : Macros)
    if (Macro.Expansions > 0)
      Found.learnMacro(Macro.Name,
                       Side.textOf(Where.File, Files).slice(Macro.Body.Begin, Macro.Body.End),
                       !Macro.Parameters.empty(), Where.File);
  for (const bool Headers : {true, false}) {
    for (const auto &[Path, Parts] : Skipped)
      if (!Parts.empty() && isHeader(Path) == Headers)
        Found.scanFile(Path, Side.textOf(Path, Files), Parts, "in a branch that this build skips");
    for (const std::string &Path : Unread)
      if (isHeader(Path) == Headers)
        Found.scanFile(Path, Side.textOf(Path, Files), WholeFile,
                       "in a file that is not compiled here");
  }
  for (const auto &[Where, Macro] : Macros) {
    if (Macro.Expansions > 0)
      continue;
    Found.scanMacro(Where.File, Macro.Name,
                    tokenizeCode(Side.textOf(Where.File, Files), Macro.Body),
                    "in a macro that is never expanded");
  }

  VariantMacros Variants(Macros, Known, Side, Files);
  StringSet<> NamesOfRead;
  for (const auto &[Path, Parts] : Skipped) {
    NamesOfRead.insert(llvm::sys::path::filename(Path));
    for (const Range Part : Parts)
      Variants.addDefinitionsIn(Side.textOf(Path, Files), Part);
  }
  // With another include path, an unread header may take the place of one with the same name.
  for (const std::string &Path : Unread)
    if (isHeader(Path) && NamesOfRead.contains(llvm::sys::path::filename(Path)))
      Variants.addDefinitionsIn(Files.text(Path), WholeFile);
  Variants.finish();
  // What follows is about macros that may mean something else than they do in this build.
  Found.forgetSharedNames();
  const size_t Certain = Found.Uses.size();
  for (const std::string &Path : llvm::make_first_range(Skipped)) {
    const StringRef Text = Side.textOf(Path, Files);
    if (const std::vector<Range> Calls = Variants.usesIn(Text); !Calls.empty())
      Found.scanFile(Path, Text, Calls, "read with only one of a macro's definitions");
    Found.scanListMacros(Path, Text, Variants.lists());
  }
  for (const auto &[Path, Offsets] : EmptyMacros)
    Found.scanEmptyMacros(Path, Side.textOf(Path, Files), Offsets);
  CSide::PartsByFile AllText = Skipped;
  for (const std::string &Path : Unread)
    AllText[Path] = {WholeFile};
  const OpenMacros Open = openMacrosIn(AllText, Side, Files);
  for (const auto &[Path, Parts] : AllText)
    Found.scanOpenMacros(Path, Side.textOf(Path, Files), Parts, Open);
  for (const auto &[Path, Parts] : Side.inEveryUnit(&CUnit::Dormant))
    Found.scanDormant(Path, Side.textOf(Path, Files), Parts);
  for (UnreadUse &Use : llvm::drop_begin(Found.Uses, Certain))
    Use.IsOnlyDoubt = true;
  return std::move(Found.Uses);
}

std::vector<UnreadUse> findBrokenFunctions(const CSide &Side, const SourceFiles &Files) {
  std::vector<UnreadUse> Uses;
  std::set<std::pair<Location, std::string>> Broken;
  for (const CompiledUnit &Unit : Side.usableUnits())
    for (const BodyError &Fault : Unit.Facts->BodyErrors)
      if (Broken.emplace(Fault.FunctionAt, Fault.Error.Where.File).second)
        Uses.push_back(useBy(Fault, Unit.Facts->Macros, Side, Files));
  return Uses;
}

} // namespace cgotidy
