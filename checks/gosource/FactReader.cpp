#include "checks/gosource/FactReader.h"

#include "llvm/ADT/StringSwitch.h"

namespace cgotidy {
namespace {

GoKind kindNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<GoKind>(Name)
      .Case("bool", GoKind::Bool)
      .Case("integer", GoKind::Integer)
      .Case("uintptr", GoKind::Uintptr)
      .Case("float", GoKind::Float)
      .Case("complex", GoKind::Complex)
      .Case("unsafe_pointer", GoKind::UnsafePointer)
      .Case("pointer", GoKind::Pointer)
      .Case("string", GoKind::String)
      .Case("slice", GoKind::Slice)
      .Case("interface", GoKind::Interface)
      .Case("map", GoKind::Map)
      .Case("channel", GoKind::Channel)
      .Case("function", GoKind::Function)
      .Case("array", GoKind::Array)
      .Case("struct", GoKind::Struct)
      .Default(GoKind::Unknown);
}

GoUseKind useNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<GoUseKind>(Name)
      .Case("copied", GoUseKind::Copied)
      .Case("indexed", GoUseKind::Indexed)
      .Case("selected", GoUseKind::Selected)
      .Case("addressed", GoUseKind::Addressed)
      .Case("sliced", GoUseKind::Sliced)
      .Case("atomic", GoUseKind::Atomic)
      .Case("size_assumed", GoUseKind::SizeAssumed)
      .Case("converted", GoUseKind::Converted)
      .Case("fieldwise", GoUseKind::Fieldwise)
      .Case("without_cgo", GoUseKind::WithoutCgo)
      .Case("measured", GoUseKind::Measured)
      .Case("declared", GoUseKind::Declared)
      .Case("exported", GoUseKind::Exported)
      .Case("untyped", GoUseKind::Untyped)
      .Default(GoUseKind::Allocated);
}

CarrierScope scopeNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<CarrierScope>(Name)
      .Case("local", CarrierScope::GoLocal)
      .Case("c", CarrierScope::CFunction)
      .Case("foreign", CarrierScope::ForeignGo)
      .Case("number", CarrierScope::CountedArgument)
      .Default(CarrierScope::Stored);
}

class TypeTable {
public:
  TypeTable(const Answer &Table, const std::map<std::string, StandIns> &Declarations,
            CgoTranslator &Translator, TypeArena &Arena)
      : Entries(Table.items()), On(Translator.target()), Unknown(Arena.add(GoType())),
        Own(Entries.size()) {
    // Types point at each other, so all exist before any is filled in.
    for (size_t Index = 0; Index < Entries.size(); ++Index) {
      const auto Package = Declarations.find(Entries[Index]["package"].text());
      const CType *C = Package == Declarations.end()
                           ? nullptr
                           : Package->second.typeNamed(Entries[Index]["c"].text());
      Own[Index] = C ? nullptr : Arena.add(GoType());
      Types.push_back(C ? &Translator.translate(*C) : Own[Index]);
    }
    for (size_t Index = 0; Index < Entries.size(); ++Index)
      fillIn(Index);
  }

  const GoType *operator[](const Answer &Index) const {
    return Index.number() < Types.size() ? Types[Index.number()] : Unknown;
  }

private:
  /// A type that holds itself by value meets its own unfilled entry, and so
  /// becomes Unknown.
  void fillIn(size_t Index) {
    GoType *Slot = Index < Own.size() ? std::exchange(Own[Index], nullptr) : nullptr;
    if (!Slot)
      return;
    const Answer &Entry = Entries[Index];
    GoType Type;
    Type.Kind = kindNamed(Entry["kind"].text());
    Type.Name = Entry["name"].text();
    Type.Size = Entry["size"].number();
    Type.IsWordSized = Type.Kind == GoKind::Integer && Type.Size == 0;
    Type.IsAlign64 = Entry["align64"].flag();
    Type.Length = Entry["length"].number();
    if (Type.Kind == GoKind::Array)
      fillIn(Entry["elem"].number());
    if (llvm::is_contained(
            {GoKind::Array, GoKind::Pointer, GoKind::Slice, GoKind::Map, GoKind::Channel},
            Type.Kind))
      Type.Element = (*this)[Entry["elem"]];
    for (const Answer &Field : Entry["fields"].items()) {
      fillIn(Field["type"].number());
      Type.Fields.push_back({Field["name"].text(), (*this)[Field["type"]], 0, std::nullopt});
    }
    if (Entry["declaration"].isPresent())
      Type.DeclarationId = Entry["declaration"].location().key();
    layOutGoType(Type, On);
    *Slot = std::move(Type);
  }

  std::vector<Answer> Entries;
  const Target &On;
  const GoType *Unknown;
  std::vector<GoType *> Own; // Null once filled in, and for cgo's types.
  std::vector<const GoType *> Types;
};

GoDeclaration readDeclaration(const Answer &Entry) {
  const Location Open = Entry["open"].location();
  GoDeclaration Read;
  Read.Name = Entry["name"].text();
  Read.Where = {Open.File, Entry["name_offset"].offset()};
  Read.Body = {Open.Offset + 1, Entry["close"].offset()};
  Read.Fields = Entry["fields"].each([](const Answer &Field) {
    return GoFieldText{Field["whole"].range(), Field["names"].each(&Answer::range),
                       Field["type"].range()};
  });
  Read.Marker = Entry["marker"].text();
  Read.NoLint = Entry["nolint"].texts();
  Read.IsGeneric = Entry["generic"].flag();
  Read.IsFromGodefs = Entry["godefs"].flag();
  Read.IsActive = Entry["active"].flag();
  const std::vector<std::string> Names = Entry["targets"].texts();
  for (const Target &Known : allTargets())
    if (llvm::is_contained(Names, Known.name()))
      Read.BuildsFor.push_back(&Known);
  return Read;
}

FlowEnd readFlowEnd(const Answer &Entry, const TypeTable &Types) {
  FlowEnd End;
  End.Carrier = Entry["carrier"].text();
  End.Scope = scopeNamed(Entry["scope"].text());
  End.Symbol = Entry["function"].text();
  End.IsMany = Entry["many"].flag();
  End.IsWhole = Entry["whole"].flag();
  End.IsBoxed = Entry["boxed"].flag();
  End.IsStepped = Entry["stepped"].flag();
  End.IsShifted = Entry["shifted"].flag();
  End.Number = Entry["number"].number();
  End.IsLaterElement = Entry["later"].flag();
  End.IsStrided = Entry["strided"].flag();
  End.TypeError = Entry["untyped"].text();
  End.IsHeldByGo = Entry["held"].flag();
  End.Field = Entry["field"].offset();
  const GoType *Owner = Types[Entry["owner"]];
  const bool HasOwner = End.Field < Owner->Fields.size();

  if (!End.isCarrier()) {
    const GoType *Type = Types[Entry["type"]];
    End.C = Type->FromC;
    End.Go = Type->FromC ? nullptr : Type;
    End.Owner = HasOwner ? Owner : nullptr;
  } else if (HasOwner) {
    End.Scope = CarrierScope::Field;
    End.Symbol = Owner->id();
    if (const std::optional<unsigned> Member = Owner->Fields[End.Field].Member)
      End.Carrier = memberCarrier(Owner->id(), Owner->FromC->Members[*Member].Name).Carrier;
  }
  return End;
}

GoLiteral readLiteral(const Answer &Entry, const TypeTable &Types) {
  return {
      Entry["type"].number() == 0 ? nullptr : Types[Entry["type"]],
      Entry["type_name"].text(),
      Entry["at"].location(),
      Entry["close"].offset(),
      Entry["elements"].each([](const Answer &Element) {
        return GoLiteral::Element{Element.range(), Element["inert"].flag()};
      }),
  };
}

} // namespace

GoFacts readFacts(const Answer &Root, const std::map<std::string, StandIns> &Declarations,
                  CgoTranslator &Translator) {
  GoFacts Facts;
  const TypeTable Types(Root["types"], Declarations, Translator, Facts.Arena);
  for (const Answer &Entry : Root["declarations"].items())
    Facts.Declarations[Entry["open"].location().key()] = readDeclaration(Entry);
  Facts.NamedStructs = Root["named"].each([&](const Answer &Index) { return Types[Index]; });
  Facts.Flows = Root["flows"].each([&](const Answer &Flow) {
    return AddressFlow{readFlowEnd(Flow["from"], Types), readFlowEnd(Flow["to"], Types),
                       Flow["at"].location(), Flow["active"].flag(), Flow["unused"].flag()};
  });
  Facts.Uses = Root["uses"].each([&](const Answer &Use) {
    return GoUse{useNamed(Use["kind"].text()), Types[Use["type"]],   Use["field"].text(),
                 Types[Use["other"]],          Use["at"].location(), Use["active"].flag()};
  });
  Facts.Literals =
      Root["literals"].each([&](const Answer &Entry) { return readLiteral(Entry, Types); });
  Facts.Redeclarations = Root["redeclared"].each([](const Answer &Entry) {
    return GoRedeclaration{Entry["name"].text(), Entry["at"].location(), Entry["mentions"].texts()};
  });
  Facts.Files = Root["files"].texts();
  Facts.ImportPaths = Root["import_paths"].texts();
  Facts.ScannerVersion = Root["scanner_minor"].number();
  Facts.CodeVersion = Root["code_minor"].number();
  Facts.SyntaxErrors = Root["problems"].each(&Answer::problem);
  Facts.TypeErrors = Root["type_errors"].number();
  return Facts;
}

} // namespace cgotidy
