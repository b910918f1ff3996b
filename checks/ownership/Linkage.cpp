#include "checks/ownership/Linkage.h"

#include "checks/files/ProjectFiles.h"

namespace cgotidy {

StringRef unqualified(StringRef Symbol) { return Symbol.substr(Symbol.rfind(':') + 1); }

Linkage::Linkage(const TargetSnapshot &Snapshot, const SourceFiles &Files)
    : Snapshot(Snapshot), Files(Files) {
  for (const CompiledUnit &Unit : Snapshot.C.Units)
    addUnit(Unit);
  for (const GoPackage &Package : Snapshot.Listing.Packages) {
    for (const CgoFile &File : Package.CgoFiles) {
      for (const ExportedFunction &Function : File.Exports)
        Exports.insert(Function.Name);
      for (const CNameUse &Use : File.Names)
        Used.insert(Use.Name);
    }
  }
}

void Linkage::addUnit(const CompiledUnit &Unit) {
  const CUnit &Facts = *Unit.Facts;
  for (const auto &Entry : Facts.Defined)
    if (Unit.Role == UnitRole::Guessed)
      BodiesInOtherBuilds.insert(Entry.first());
    else
      Bodies.try_emplace(Entry.first(), Body{&Unit, Entry.second});
  const auto IsUntyped = [](const CType *Type) {
    return Type->Element && Type->Element->Kind == CKind::Void;
  };
  for (const Symbol &Declared : Facts.Declared) {
    if (StringRef &File = Declarations[Declared.Name]; !isHeader(File))
      File = Declared.Where.File;
    if (llvm::any_of(
            ArrayRef(Declared.Type->Signature).drop_front(Declared.Type->Signature.empty() ? 0 : 1),
            IsUntyped))
      TakesUntyped.insert(Declared.Name);
  }
  for (const Symbol &Undefined : Facts.Undefined)
    Used.insert(Undefined.Name);
  for (const StringRef Type : Facts.TypesOfAddressedFunctions.keys())
    AddressedTypes.insert(Type);
  for (const StringRef Type : Facts.TypesOfCastFunctions.keys())
    CastTypes.insert(Type);
}

bool Linkage::hasBody(StringRef Symbol) const {
  return Bodies.contains(Symbol) || Exports.contains(Symbol);
}

bool Linkage::takesOnlyTypedValues(StringRef Function) const {
  return hasBody(Function) && !TakesUntyped.contains(Function);
}

bool Linkage::isInUnreadFile(StringRef Symbol) const {
  if (!WordsInUnreadFiles) {
    WordsInUnreadFiles.emplace();
    for (const std::string &Path : Snapshot.C.UnreadFiles)
      if (!isHeader(Path))
        forEachWord(Files.text(Path), [&](StringRef Word) { WordsInUnreadFiles->insert(Word); });
  }
  return WordsInUnreadFiles->contains(unqualified(Symbol));
}

bool Linkage::hasBodyInOtherBuild(StringRef Symbol) const {
  return BodiesInOtherBuilds.contains(Symbol) || isInUnreadFile(Symbol);
}

StringRef Linkage::fileOfBody(StringRef Symbol) const {
  const auto Found = Bodies.find(Symbol);
  return Found == Bodies.end() ? StringRef() : Found->second.Where.File;
}

StringRef Linkage::fileOfDeclaration(StringRef Symbol) const { return Declarations.lookup(Symbol); }

bool Linkage::isExportWithoutCaller(StringRef Symbol) const {
  return Exports.contains(Symbol) && !isUsed(Symbol) && !isInUnreadFile(Symbol);
}

bool Linkage::hasTargetInSight(StringRef FunctionType) const {
  return AddressedTypes.contains(FunctionType) && !CastTypes.contains(FunctionType);
}

/// What lies under a build constraint or an #if, an include guard aside.
const std::vector<Range> &Linkage::conditionalParts(const std::string &File) const {
  const auto [Entry, IsNew] = ConditionalParts.try_emplace(File);
  std::vector<Range> &Parts = Entry->second;
  if (!IsNew)
    return Parts;
  const StringRef Stem = llvm::sys::path::stem(File);
  if (Stem.ends_with(("_" + Snapshot.Target.OS).str()) ||
      Stem.ends_with(("_" + Snapshot.Target.Arch).str()))
    Parts.push_back(WholeFile);
  const StringRef Text = Files.text(File);
  std::vector<unsigned> Open;
  for (StringRef Line : llvm::split(Text, '\n')) {
    const unsigned Start = Line.data() - Text.data();
    Line = Line.ltrim(" \t/");
    if (Line.starts_with("go:build ") || Line.starts_with("+build "))
      Parts.push_back(WholeFile);
    if (!Line.consume_front("#"))
      continue;
    if (Line.ltrim().starts_with("if"))
      Open.push_back(Start);
    if (!Line.ltrim().starts_with("endif") || Open.empty())
      continue;
    const auto [Test, Rest] = Text.substr(Open.back()).split('\n');
    const StringRef Macro = Test.split("ifndef").second.trim();
    if (Macro.empty() ||
        Rest.split('\n').first.split("define").second.trim().split(' ').first != Macro)
      Parts.push_back({Open.back(), Start});
    Open.pop_back();
  }
  return Parts;
}

bool Linkage::hasConditionalBody(StringRef Symbol) const {
  const auto Found = Bodies.find(Symbol);
  if (Found == Bodies.end())
    return false;
  const std::string &Main = Found->second.Unit->File;
  const Location &Where = Found->second.Where;
  const auto IncludesIt = [&](Range Part) {
    return Part.End == UINT32_MAX ||
           Files.text(Main, Part).contains(llvm::sys::path::filename(Where.File));
  };
  return llvm::any_of(conditionalParts(Where.File),
                      [&](Range Part) { return Part.contains(Where.Offset); }) ||
         (Main != Where.File && llvm::any_of(conditionalParts(Main), IncludesIt));
}

} // namespace cgotidy
