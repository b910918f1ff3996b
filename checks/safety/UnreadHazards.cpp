#include "checks/facts/KnownFunctions.h"
#include "checks/pairing/Names.h"
#include "checks/safety/Hazards.h"

#include "llvm/ADT/SetOperations.h"

namespace cgotidy {

static void appendMentioned(const CType &Type, StringSet<> &Ids) {
  const auto Add = [&](const CType &Record) { return Ids.insert(Record.Id).second; };
  if (Type.isRecord() && Add(Type))
    forEachHeld(Type, Add);
  if (Type.Element)
    appendMentioned(*Type.Element, Ids);
  for (const CType *Part : Type.Signature)
    appendMentioned(*Part, Ids);
}

namespace {

/// The words by which C text can lead to a shared struct that may move.
class WordReader {
public:
  WordReader(const TargetSnapshot &Snapshot, const SharedStructs &Structs) : Structs(Structs) {
    for (const CompiledUnit &Unit : Snapshot.C.usableUnits()) {
      if (llvm::none_of(Unit.Facts->Records.keys(), [&](StringRef Id) { return mayMove(Id); }))
        continue;
      for (const auto &Entry : Unit.Facts->Records)
        addRecord(Entry.second);
      for (const Symbol &Declared : Unit.Facts->Declared)
        addSymbol(Declared);
      for (const ScopedName &Named : Unit.Facts->ScopedNames)
        addScoped(Named);
    }
  }

  void addUntyped(const UntypedPlace &Place) {
    const bool IsIndirect = Place.Slot->Kind == CarrierKind::CFunctionPointer;
    const std::string Name = IsIndirect ? Vocabulary::anyFunctionWith(Place.Slot->Number)
                                        : unqualified(Place.Slot->Name).str();
    const bool IsMember = Place.Slot->Kind == CarrierKind::Field;
    if (!addMeaning((IsMember ? "*." : "*") + Name, *Place.Record))
      return;
    Known.Words.insert(IsIndirect ? "void" : Name);
    if (IsIndirect || (Place.Slot->Kind == CarrierKind::CFunction && Place.Slot->Slot >= 0))
      Known.UntypedParameters[Name].push_back(Place.Slot->Slot);
    else
      (IsMember ? Known.UntypedMembers : Known.UntypedValues).insert(Name);
  }

  Vocabulary Known;
  /// The ids of the structs that each word, header name or ".member" may lead to.
  StringMap<StringSet<>> Meanings;
  /// For a name that only one record has, that record if it has no tag. Without a tag, it cannot be
  /// declared before it is defined.
  StringMap<const RecordDefinition *> Untagged;

private:
  bool mayMove(StringRef Id) const {
    const SharedStruct *Struct = Structs.find(Id);
    return Struct && Struct->Owned.Kind != Owner::Frozen;
  }

  /// Notes that the word leads to the type's structs that may move. Returns false if there are
  /// none.
  bool addMeaning(const Twine &Word, const CType &Type) {
    StringSet<> Ids;
    appendMentioned(Type, Ids);
    bool Involves = false;
    for (const StringRef Id : Ids.keys()) {
      if (!mayMove(Id))
        continue;
      Meanings[Word.str()].insert(Id);
      Involves = true;
    }
    return Involves;
  }

  void addName(StringRef Name, const CType &Type) {
    if (addMeaning(Name, Type))
      Known.Carriers.insert(Name);
    const CType *Record = &Type;
    while (Record->Element)
      Record = Record->Element;
    if (Holders.contains(Record->Id))
      Known.Holders.insert(Name);
    if (Known.Carriers.contains(Name) || Known.Holders.contains(Name))
      Known.Words.insert(Name);
  }

  void addRecord(const RecordDefinition &Record) {
    for (const CMember &Member : Record.Type->Members) {
      if (addMeaning("." + Member.Name, *Member.Type)) {
        Known.CarryingMembers.insert(Member.Name);
        Holders.insert(Record.Type->Id);
      } else {
        (Member.Type->Kind == CKind::Array ? Known.ArrayMembers : Known.PlainMembers)
            .insert(Member.Name);
      }
    }
    for (const std::string &Name : Record.Names) {
      addName(Name, *Record.Type);
      const RecordDefinition *&Only = Untagged.try_emplace(Name, &Record).first->second;
      if (Only && (Only->Type->Id != Record.Type->Id || StringRef(Record.Type->Name).contains(' ')))
        Only = nullptr;
    }
    if (const StringRef File = llvm::sys::path::filename(Record.Where.File);
        isHeader(File) && mayMove(Record.Type->Id) && addMeaning(File, *Record.Type))
      Known.Headers.insert(File);
  }

  void addSymbol(const Symbol &Declared) {
    const ArrayRef<const CType *> Signature = Declared.Type->Signature;
    if (Signature.empty())
      return addName(unqualified(Declared.Name), *Declared.Type);
    addName(Declared.Name, *Signature.front());
    for (unsigned Position = 0; Position + 1 < Signature.size(); ++Position) {
      if (!addMeaning(Declared.Name, *Signature[Position + 1]))
        continue;
      Known.Words.insert(Declared.Name);
      if (auto &Positions = Known.Parameters[Declared.Name];
          !llvm::is_contained(Positions, Position))
        Positions.push_back(Position);
    }
  }

  void addScoped(const ScopedName &Named) {
    const std::string Word = "#" + Named.Record->Id;
    if (!Scoped.emplace(Named.Begin, Named.Name, Word).second)
      return;
    // One that only points to a struct gets no meaning, but makes the members that do so count.
    const bool IsKnown = addMeaning(Word, *Named.Record);
    if (!IsKnown && (Named.What == ScopedName::Kind::Size || !Holders.contains(Named.Record->Id)))
      return;
    const Operand::Kind What = !IsKnown                                    ? Operand::Plain
                               : Named.What == ScopedName::Kind::Size      ? Operand::Size
                               : Named.What == ScopedName::Kind::Container ? Operand::Untyped
                                                                           : Operand::Whole;
    Known.InScope[Named.Begin.File].push_back(
        {{Named.Begin.Offset, Named.End}, Named.Name, {What, 0, 0, {Word}}});
  }

  const SharedStructs &Structs;
  StringSet<> Holders;
  std::set<std::tuple<Location, std::string, std::string>> Scoped;
};

} // namespace

std::vector<UntypedPlace> untypedPlacesOf(const Reaches &Reached, const Linkage &Symbols,
                                          const SharedStructs &Structs) {
  std::vector<UntypedPlace> Places;
  llvm::DenseSet<std::pair<Carrier::Key, const CType *>> Seen;
  for (const AddressSet &Set : Reached.Sets) {
    llvm::DenseSet<Carrier::Key> Slots;
    for (const Holder &Taker : Set.Holders) {
      const Carrier &Slot = Taker.Slot;
      const bool IsOwn = Slot.isSymbol()
                             ? Symbols.resolve(Slot.symbol(), Taker.In).Body != nullptr
                             : Slot.Kind == CarrierKind::Field && Structs.definitionOf(Slot.Scope);
      const bool IsIndirect = Slot.Kind == CarrierKind::CFunctionPointer && Slot.Slot >= 0;
      if (!(IsOwn || IsIndirect || Reached.isUserData(Slot)) || !Slots.insert(Slot.key()).second)
        continue;
      for (const Address &Given : Set.Addresses)
        if (const Referent Type(Given.Type); !Given.Type.IsBoxed && !Type.id().empty())
          for (const CType *Record : Type.C ? std::vector{Type.C} : Structs.recordsBehind(*Type.Go))
            if (Seen.insert({Slot.key(), Record}).second)
              Places.push_back({&Slot, Record});
    }
  }
  return Places;
}

StringMap<StringSet<>> structsByWord(const TargetSnapshot &Snapshot, const SharedStructs &Structs) {
  return WordReader(Snapshot, Structs).Meanings;
}

/// The ids of the structs whose address enters or leaves a carrier in the code that was read, but
/// for those of known functions such as malloc and free, which keep nothing.
static StringSet<> structsThatLoseTheirType(const TargetSnapshot &Snapshot,
                                            const SharedStructs &Structs) {
  StringSet<> Ids;
  RecordWalk InC;
  llvm::DenseSet<const GoType *> InGo;
  const auto AddC = [&](const CType &Type) {
    InC.visit(Type, [&](const CType &Record) { Ids.insert(Record.Id); });
  };
  const auto Add = [&](const Pointee *Type, const Carrier *Slot) {
    if (!Type || !Slot || Type->IsBoxed || Slot->Kind == CarrierKind::Measured ||
        (Slot->Kind == CarrierKind::CFunction &&
         llvm::is_contained({Effect::Allocates, Effect::Frees}, effectOf(*Slot))))
      return;
    if (Type->C)
      return AddC(*Type->C);
    walkParts(*Type->Go, InGo, [&](const GoType &Part) {
      llvm::for_each(llvm::make_pointee_range(Structs.recordsBehind(Part)), AddC);
      return !Part.FromC;
    });
  };
  const auto AddAll = [&](ArrayRef<AddressFlow> Steps) {
    for (const AddressFlow &Step : Steps) {
      Add(Step.From.pointee(), Step.To.carrier());
      Add(Step.To.pointee(), Step.From.carrier());
    }
  };
  AddAll(Snapshot.Go.Flows);
  for (const CompiledUnit &Unit : Snapshot.C.usableUnits())
    AddAll(Unit.Facts->Flows);
  return Ids;
}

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

void restrictByUnreadCode(const TargetSnapshot &Snapshot, ArrayRef<UntypedPlace> Untyped,
                          const SharedStructs &Structs, const Linkage &Symbols,
                          const SourceFiles &Files, TextIncludes &Includes, Restrictions &Into) {
  WordReader Reader(Snapshot, Structs);
  for (const UntypedPlace &Place : Untyped)
    Reader.addUntyped(Place);
  const StringMap<StringSet<>> &Words = Reader.Meanings;
  std::vector<UnreadUse> Unread = findUnreadUses(Snapshot.C, Reader.Known, Files);
  llvm::append_range(Unread, Snapshot.BrokenFunctions);
  if (Unread.empty())
    return;
  const auto Private = privateNames(Snapshot);
  StringSet<> MayBeUntyped = structsThatLoseTheirType(Snapshot, Structs);
  // An unread call of qsort or the like is harmless by itself, but has a callback.
  for (const UnreadUse &Use : Unread)
    if (knownInC(Use.Callee).hasAny(Role::ToFirst | Role::ToSecond | Role::ToThird))
      for (const StringRef Word : Use.Words.keys())
        llvm::set_union(MayBeUntyped, Words.lookup(Word).keys());
  for (const UnreadUse &Use : Unread) {
    const std::optional<Exposure> Kind = exposureBy(Use, Symbols);
    if (!Kind)
      continue;
    const auto MayBeSeen = [&](const CompiledUnit *Unit) {
      return mayShareCompile(Use.Why.Where.File, *Unit, Files);
    };
    // Code that was skipped may include a header that none of its program's compiles saw.
    const auto IsInReach = [&](const RecordDefinition &Record) {
      const std::string &File = Use.Why.Where.File;
      return Symbols.mayMeet(File, Record.Where.File) ||
             mayInclude(File, Record.Where.File, Snapshot.C, Files);
    };
    const auto MayMean = [&](StringRef Word, const RecordDefinition &Record) {
      const std::string &File = Use.Why.Where.File;
      if (Use.IsDefinition)
        return Record.Where.File != File || Record.KeywordOffset != Use.Why.Where.Offset;
      if (Word.starts_with("*"))
        return true;
      // A `void *` in a file that includes a header may hold one of its structs. In a static
      // function, that must be one which loses its type somewhere. If that place is unread too, it
      // lowers the grade by itself.
      if (Use.IsStatic && Reader.Known.Headers.contains(Word) &&
          !MayBeUntyped.contains(Record.Type->Id))
        return false;
      // A name cannot mean a type that is declared after it.
      const RecordDefinition *Named = Use.IsBoundInPlace ? Reader.Untagged.lookup(Word) : nullptr;
      return !Includes.isHiddenFrom(Record, File) && !(Named && Includes.comesBefore(File, *Named));
    };
    for (const auto &Word : Use.Words) {
      if (const auto Owners = Private.find(Word.first());
          Owners != Private.end() && llvm::none_of(Owners->second, MayBeSeen))
        continue;
      const auto Meant = Words.find(Word.first());
      if (Meant == Words.end())
        continue;
      for (const auto &Id : Meant->second)
        if (const RecordDefinition *Record = Structs.definitionOf(Id.first());
            Record && IsInReach(*Record) && MayMean(Word.first(), *Record))
          Into.expose(*Kind, Id.first(), Use.Why);
    }
    // A macro in a source file that compiled can initialize only the structs that the file sees.
    const auto SeesType = [&](const RecordDefinition &Record) {
      const std::string &File = Use.Why.Where.File;
      const auto Lacks = [&](const CompiledUnit &Unit) {
        return Unit.File == File && Unit.Facts->Errors.empty() &&
               Unit.Facts->Skipped.count(Record.Where.File) == 0;
      };
      return File == Record.Where.File || llvm::none_of(Snapshot.C.Units, Lacks) ||
             mayInclude(File, Record.Where.File, Snapshot.C, Files);
    };
    for (const SharedStruct &Struct : Structs.all())
      if (Use.BareListLength > 0 && mayInitialize(Use, Struct, Includes) &&
          IsInReach(*Struct.Definition) && SeesType(*Struct.Definition))
        Into.forbid(Struct.id(), Use.Why);
  }
}

} // namespace cgotidy
