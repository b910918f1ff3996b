#include "checks/gosource/StandIns.h"

#include "llvm/Support/xxhash.h"

namespace cgotidy {

// The scanner renames `C.x` to Prefix + "x"; see scanner/cnames.go.
static const std::string Prefix = "ç";
// The made-up package that holds C's number types; see scanner/cnumbers.go.
static const std::string NumbersPackage = "ĉ";

static std::string recordName(size_t Number) { return "0_" + std::to_string(Number); }

StandIns::StandIns(const CNames &Names, CgoTranslator &Translator) : Translator(Translator) {
  // cgo provides these itself, whatever the preamble says.
  const std::string Char = Names.count("char") ? spell(*Names.find("char")->second.Type) : "int8";
  const std::map<std::string, std::string> BuiltIns = {
      {"CString", "(string) *" + Char},
      {"CBytes", "([]byte) unsafe.Pointer"},
      {"GoString", "(*" + Char + ") string"},
      {"GoStringN", "(*" + Char + ", int32) string"},
      {"GoBytes", "(unsafe.Pointer, int32) []byte"},
      {"malloc", "(uint" + std::to_string(Translator.target().WordSize * 8) + ") unsafe.Pointer"},
  };
  for (const auto &[Name, Signature] : BuiltIns)
    Source += ("var " + Twine(Prefix) + Name + " func" + Signature + "\n").str();
  for (const auto &[Name, Meaning] : Names)
    if (BuiltIns.count(Name) == 0)
      declare(Name, Meaning);
  // Declaring one record can bring in more.
  for (size_t Number = 0; Number < Records.size(); ++Number)
    declareRecord(*Records[Number], Number);
  Digest = llvm::xxh3_64bits(Source);
}

void StandIns::declare(StringRef Name, const CName &Meaning) {
  const auto Add = [&](const Twine &Keyword, const Twine &Rest) {
    Source += (Keyword + Name + " " + Rest + "\n").str();
  };
  if (!Meaning.Symbol.Name.empty())
    Symbols[Name] = Meaning.Symbol;
  switch (Meaning.What) {
  case CName::Kind::Type:
    // Aliases accept more than cgo's defined types do, so nothing valid fails.
    Types[Name] = Meaning.Type;
    return Add("type " + Prefix, "= " + spell(*Meaning.Type));
  case CName::Kind::Variable:
    return Add("var " + Prefix, spell(*Meaning.Type));
  case CName::Kind::Constant:
    return Add("const " + Prefix, "= " + Meaning.Value);
  case CName::Kind::Function:
    std::vector<std::string> Parameters;
    for (const CType *Parameter : llvm::drop_begin(Meaning.Type->Signature))
      Parameters.push_back(spell(*Parameter));
    return Add("var " + Prefix,
               "func(" + llvm::join(Parameters, ", ") + ") " + spell(*Meaning.Type->Signature[0]));
  }
}

std::string StandIns::spell(const CType &Type) {
  if (Type.isRecord() || Type.isIncomplete()) {
    const auto [Entry, IsNew] =
        RecordNumbers.try_emplace(Type.isRecord() ? Type.Id : Type.Name, Records.size());
    if (IsNew)
      Records.push_back(&Type);
    return Prefix + recordName(Entry->second);
  }
  if (Type.Kind == CKind::Array)
    return "[" + std::to_string(Type.Length) + "]" + spell(*Type.Element);
  if (Type.Kind == CKind::Void || Type.Kind == CKind::Function ||
      Type.Kind == CKind::Untranslatable)
    return "[0]byte";
  const GoType &Go = Translator.translate(Type);
  if (Go.isNumber() && !Type.CgoName.empty())
    return NumbersPackage + ".X" + Go.Name + "_" + Type.CgoName;
  return Go.Kind == GoKind::Pointer ? "*" + spell(*Type.Element) : Go.Name;
}

void StandIns::declareRecord(const CType &Record, size_t Number) {
  Types[recordName(Number)] = &Record;
  const GoType &Go = Translator.translate(Record);
  std::string Body;
  for (const GoField &Field : Go.Fields) {
    const bool IsCut = Field.Member && isArrayCutToZero(Record, *Field.Member);
    Body += "\t" + Field.Name + " ";
    if (IsCut)
      Body += "[0]" + spell(*Record.Members[*Field.Member].Type->Element) + "\n";
    else
      Body += (Field.Member ? spell(*Record.Members[*Field.Member].Type) : Field.Type->Name) + "\n";
  }
  Source += "type " + Prefix + recordName(Number) + " ";
  Source += Record.Kind == CKind::Union ? Go.Name + "\n" : "struct {\n" + Body + "}\n";
}

} // namespace cgotidy
