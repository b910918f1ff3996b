// Decides which structs a use in unread C may be about, and restricts them.

#include "checks/facts/KnownFunctions.h"
#include "checks/pairing/Names.h"
#include "checks/safety/StructWords.h"

namespace cgotidy {

/// A list in a macro that nothing is seen to expand may be for the struct that its name mentions,
/// or for one with as many members that some compile could see together with it.
static bool mayInitialize(const UnreadUse &Macro, const SharedStruct &Struct,
                          TextIncludes &Includes) {
  const RecordDefinition &Record = *Struct.Definition;
  const auto IsInMacroName = [&](const std::string &Name) {
    return StringRef(folded(Macro.MacroName)).contains(foldedTypeNames(Name).front());
  };
  const size_t Members = Record.Type->Members.size();
  const std::string &File = Macro.Why.Where.File;
  return llvm::any_of(Record.Names, IsInMacroName) ||
         (File == Record.Where.File ? Macro.BareListLength <= Members
                                    : Macro.BareListLength == Members &&
                                          Includes.mayMeet(Record.Where.File, Macro.MacroName));
}

/// Maps each name that is only ever a static symbol of a source file to the units that declare it.
static StringMap<std::vector<const CompiledUnit *>> privateNames(const TargetSnapshot &Snapshot) {
  StringMap<std::vector<const CompiledUnit *>> Private;
  StringSet<> Public;
  for (const CompiledUnit &Unit : Snapshot.C.Units) {
    for (const auto &Entry : Unit.Facts->Records)
      Public.insert(Entry.second.Names.begin(), Entry.second.Names.end());
    for (const Symbol &Declared : Unit.Facts->Declared)
      if (Declared.isStatic() && Declared.Where.File == Unit.File && !Unit.isPreamble() &&
          !isHeader(Unit.File))
        Private[Declared.Name].push_back(&Unit);
      else
        Public.insert(Declared.Name);
  }
  for (const StringRef Name : Public.keys())
    Private.erase(Name);
  return Private;
}

/// False only if neither file can be part of the other's compile.
static bool mayShareCompile(const std::string &File, const CompiledUnit &Unit,
                            const SourceFiles &Files) {
  using llvm::sys::path::filename;
  return isHeader(File) || Unit.Facts->Skipped.count(File) > 0 || File == Unit.File ||
         Files.text(File).contains(filename(Unit.File)) ||
         Files.text(Unit.File).contains(filename(File));
}

/// Whether File may include Header, judged by its text. If another file of that name is beside it
/// or in its compile, the include is taken to mean that one.
static bool mayInclude(StringRef File, StringRef Header, const CSide &Side,
                       const SourceFiles &Files) {
  const StringRef Name = llvm::sys::path::filename(Header);
  const auto IsNamesake = [&](const auto &Read) {
    return Read.first != Header && llvm::sys::path::filename(Read.first) == Name;
  };
  for (const CompiledUnit &Unit : Side.usableUnits())
    if (Unit.File == File && Unit.Facts->Errors.empty() &&
        llvm::any_of(Unit.Facts->Skipped, IsNamesake) && Files.text(File).count(Name) == 1)
      return false;
  const StringRef Text = Files.text(File);
  return Text.contains(("/" + Name).str()) ||
         (Text.contains(Name) && !Files.exists(llvm::sys::path::parent_path(File) + "/" + Name));
}

/// The exposure that an unread use causes; none for a call of code that is read or is harmless.
static std::optional<Exposure> exposureBy(const UnreadUse &Use, const Linkage &Symbols) {
  if (!Use.BrokenFunction.empty())
    return Exposure::Unaccounted;
  if (Use.Callee.empty())
    return Use.IsOnlyDoubt ? Exposure::Unaccounted : Exposure::Hazard;
  const Effect Known = effectOfC(Use.Callee);
  const auto Meant = Symbols.symbolsNamed(Use.Callee, Use.Why.Where.File);
  const auto TakesTypedValues = [](const LinkedSymbol *Callee) {
    return Callee->hasBody() && !Callee->TakesUntyped;
  };
  if (ignoresLayout(Known) || (!Meant.empty() && llvm::all_of(Meant, TakesTypedValues)))
    return std::nullopt;
  return !Use.IsOnlyDoubt && (Known == Effect::Transfers || countsBytes(Known))
             ? Exposure::Hazard
             : Exposure::Unaccounted;
}

namespace {

class UnreadUseJudge {
public:
  UnreadUseJudge(const TargetSnapshot &Snapshot, const SharedStructs &Structs,
                 const StructWords &Words, const Linkage &Symbols, const SourceFiles &Files,
                 TextIncludes &Includes, Restrictions &Into)
      : Side(Snapshot.C), Structs(Structs), Words(Words), Symbols(Symbols), Files(Files),
        Includes(Includes), Into(Into), Private(privateNames(Snapshot)),
        MayBeUntyped(structsThatLoseTheirType(Snapshot, Structs)) {}

  void run(ArrayRef<UnreadUse> Uses) {
    // An unread call of qsort or the like is harmless by itself, but has a callback.
    for (const UnreadUse &Use : Uses)
      if (knownInC(Use.Callee).hasAny(Role::ToFirst | Role::ToSecond | Role::ToThird))
        for (const StringRef Word : Use.Words.keys())
          if (const auto Meant = Words.Meanings.find(Word); Meant != Words.Meanings.end())
            MayBeUntyped.insert(Meant->second.keys().begin(), Meant->second.keys().end());
    for (const UnreadUse &Use : Uses) {
      if (const std::optional<Exposure> Kind = exposureBy(Use, Symbols))
        for (const StringRef Word : Use.Words.keys())
          exposeMeant(Word, Use, *Kind);
      if (Use.BareListLength > 0)
        forbidInitialized(Use);
    }
  }

private:
  void exposeMeant(StringRef Word, const UnreadUse &Use, Exposure Kind) {
    const std::string &File = Use.Why.Where.File;
    const auto MayBeSeen = [&](const CompiledUnit *Unit) {
      return mayShareCompile(File, *Unit, Files);
    };
    const auto Owners = Private.find(Word);
    const auto Meant = Words.Meanings.find(Word);
    if (Meant == Words.Meanings.end() ||
        (Owners != Private.end() && llvm::none_of(Owners->second, MayBeSeen)))
      return;
    for (const StringRef Id : Meant->second.keys())
      if (const RecordDefinition *Record = Structs.definitionOf(Id);
          Record && isInReach(*Record, File) && mayMean(Word, Use, *Record))
        Into.expose(Kind, Id, Use.Why);
  }

  void forbidInitialized(const UnreadUse &Macro) {
    const std::string &File = Macro.Why.Where.File;
    for (const SharedStruct &Struct : Structs.all())
      if (mayInitialize(Macro, Struct, Includes) && isInReach(*Struct.Definition, File) &&
          seesType(File, *Struct.Definition))
        Into.forbid(Struct.id(), Macro.Why);
  }

  /// Code that was skipped may include a header that none of its program's compiles saw.
  bool isInReach(const RecordDefinition &Record, const std::string &File) const {
    return Symbols.mayMeet(File, Record.Where.File) ||
           mayInclude(File, Record.Where.File, Side, Files);
  }

  bool mayMean(StringRef Word, const UnreadUse &Use, const RecordDefinition &Record) {
    const std::string &File = Use.Why.Where.File;
    if (Use.IsDefinition)
      return Record.Where.File != File || Record.KeywordOffset != Use.Why.Where.Offset;
    if (Word.starts_with("*"))
      return true;
    // A `void *` in a file that includes a header may hold one of its structs. In a static
    // function, that must be one which loses its type somewhere. If that place is unread too, it
    // lowers the grade by itself.
    if (Use.IsStatic && Words.Known.Headers.contains(Word) &&
        !MayBeUntyped.contains(Record.Type->Id))
      return false;
    // A name cannot mean a type that is declared after it.
    if (Use.IsInUnreadFile && Use.MacroName.empty() && Includes.endsBefore(File, Record))
      return false;
    const RecordDefinition *Named = Use.IsBoundInPlace ? Words.Untagged.lookup(Word) : nullptr;
    return !Includes.isHiddenFrom(Record, File) && !(Named && Includes.comesBefore(File, *Named));
  }

  /// A macro in a source file that compiled can initialize only the structs that the file sees.
  bool seesType(const std::string &File, const RecordDefinition &Record) const {
    const auto Lacks = [&](const CompiledUnit &Unit) {
      return Unit.File == File && Unit.Facts->Errors.empty() &&
             Unit.Facts->Skipped.count(Record.Where.File) == 0;
    };
    return File == Record.Where.File || llvm::none_of(Side.Units, Lacks) ||
           mayInclude(File, Record.Where.File, Side, Files);
  }

  const CSide &Side;
  const SharedStructs &Structs;
  const StructWords &Words;
  const Linkage &Symbols;
  const SourceFiles &Files;
  TextIncludes &Includes;
  Restrictions &Into;
  const StringMap<std::vector<const CompiledUnit *>> Private;
  StringSet<> MayBeUntyped;
};

} // namespace

void restrictByUnreadCode(const TargetSnapshot &Snapshot, ArrayRef<UntypedPlace> Untyped,
                          const SharedStructs &Structs, const Linkage &Symbols,
                          const SourceFiles &Files, TextIncludes &Includes, Restrictions &Into) {
  StructWords Words(Snapshot, Structs);
  for (const UntypedPlace &Place : Untyped)
    Words.addUntyped(Place);
  std::vector<UnreadUse> Unread = findUnreadUses(Snapshot.C, Words.Known, Files);
  llvm::append_range(Unread, Snapshot.BrokenFunctions);
  if (!Unread.empty())
    UnreadUseJudge(Snapshot, Structs, Words, Symbols, Files, Includes, Into).run(Unread);
}

} // namespace cgotidy
