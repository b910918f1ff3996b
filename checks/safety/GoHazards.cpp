#include "checks/safety/Hazards.h"
#include "checks/text/Tokens.h"

namespace cgotidy {

namespace {

/// Forbids reordering the structs that a word in unreadable Go code may mean.
class WordJudge {
public:
  WordJudge(const TargetSnapshot &Snapshot, const SharedStructs &Structs, const Linkage &Symbols,
            TextIncludes &Includes, Restrictions &Into)
      : InC(structsByWord(Snapshot, Structs)), Structs(Structs), Symbols(Symbols),
        Includes(Includes), Into(Into) {
    for (const SharedStruct &Struct : Structs.all())
      for (const MirrorSightings &Sightings : mirrorsOf(Struct))
        Mirrors[Sightings.first().name()].push_back(&Sightings.first());
  }

  void forbidCName(StringRef Name, const Note &Why) {
    for (const StringRef Prefix : {"C.", "sizeof_", "struct_", "union_"})
      Name.consume_front(Prefix);
    if (const auto Found = InC.find(Name); Found != InC.end())
      for (const auto &Id : Found->second)
        if (const RecordDefinition *Record = Structs.definitionOf(Id.first());
            Record && !Includes.isHiddenFrom(*Record, Why.Where.File))
          forbid(Id.first(), Record->Where, Why);
  }

  void forbidName(StringRef Name, const Note &Why) {
    forbidCName(Name, Why);
    for (const GoMirror *Meant : Mirrors.lookup(Name))
      forbid(Meant->Type->DeclarationId, Meant->Declaration->Where, Why);
  }

  /// Forbids reordering a mirror that another build declares differently, unless that declaration
  /// is itself a mirror. The structs that the other declaration mentions are forbidden in either
  /// case.
  void forbidRedeclared(const GoRedeclaration &Again) {
    const Note Why{Again.Where,
                   "'" + Again.Name + "' is declared in another way here, for another build"};
    const std::vector<const GoMirror *> Named = Mirrors.lookup(Again.Name);
    if (llvm::none_of(
            Named, [&](const GoMirror *Meant) { return Meant->Declaration->Where == Again.Where; }))
      for (const GoMirror *Meant : Named)
        forbid(Meant->Type->DeclarationId, Meant->Declaration->Where, Why);
    for (const std::string &Name : Again.Mentions)
      forbidName(Name, Why);
  }

  void forbidUntyped(const GoLiteral &Literal) {
    const Note Why{Literal.Open, "the type of this positional literal could not be worked out"};
    if (StringRef(Literal.TypeName).starts_with("C."))
      return forbidCName(Literal.TypeName, Why);
    for (const auto &Entry : Mirrors)
      for (const GoMirror *Meant : Entry.second)
        if (Meant->Type->Fields.size() == Literal.Elements.size())
          forbid(Meant->Type->DeclarationId, Meant->Declaration->Where, Why);
  }

private:
  void forbid(StringRef Id, const Location &Declared, const Note &Why) {
    if (Symbols.mayMeet(Declared.File, Why.Where.File))
      Into.forbid(Id, Why);
  }

  StringMap<StringSet<>> InC;
  const SharedStructs &Structs;
  const Linkage &Symbols;
  TextIncludes &Includes;
  StringMap<std::vector<const GoMirror *>> Mirrors;
  Restrictions &Into;
};

} // namespace

void restrictByGoCode(const TargetSnapshot &Snapshot, const SharedStructs &Structs,
                      const Linkage &Symbols, const SourceFiles &Files, TextIncludes &Includes,
                      Restrictions &Into) {
  for (const GoUse &Use : Snapshot.Go.Uses)
    if (Use.Kind == GoUseKind::Untyped)
      Into.exposeDeep(
          Exposure::Unaccounted, *Use.Type,
          {Use.Where, "it goes into code whose types could not be worked out: " + Use.Field});

  WordJudge Words(Snapshot, Structs, Symbols, Includes, Into);
  for (const GoRedeclaration &Again : Snapshot.Go.Redeclarations)
    Words.forbidRedeclared(Again);
  for (const GoLiteral &Literal : Snapshot.Go.Literals)
    if (!Literal.Type)
      Words.forbidUntyped(Literal);
  for (const Note &Error : Snapshot.Go.SyntaxErrors)
    for (const Token &Word : tokenize(Files.text(Error.Where.File), WholeFile, Language::Go))
      Words.forbidName(Word.Text,
                       {Error.Where, "a file that mentions it does not parse: " + Error.Message});

  for (const GoPackage &Package : Snapshot.Listing.Packages) {
    const CNames &Known = Snapshot.C.Packages.at(Package.Folder).Names;
    for (const CgoFile &File : Package.CgoFiles)
      for (const CNameUse &Use : File.Names)
        if (Known.count(Use.Name) == 0)
          Words.forbidCName(Use.Name,
                            {{File.Path, Use.Offset},
                             "it may be used here, where the preamble could not be compiled"});
  }
}

} // namespace cgotidy
