// Handles *twins*: two definitions of one struct, which C treats as one type where values pass
// between their files.
//
// A source file may repeat a header's struct and not include the header. If the two are alike, the
// file's is a *copy*: it shares the struct's restrictions, and a fix reorders both. Any other twin
// stands in the way of a fix.

#include "checks/safety/Hazards.h"

namespace cgotidy {

/// Compares two types through pointers, arrays and signatures, but records only by name and size.
static bool isSameAllThrough(const CType &A, const CType &B) {
  if (A.isIncomplete() || B.isIncomplete())
    return A.Name == B.Name;
  return A.Kind == B.Kind && A.Size == B.Size && (!A.isRecord() || A.Name == B.Name) &&
         (!A.Element || (B.Element && isSameAllThrough(*A.Element, *B.Element))) &&
         llvm::all_of_zip(A.Signature, B.Signature, [](const CType *One, const CType *Other) {
           return isSameAllThrough(*One, *Other);
         });
}

static bool areAlike(const CType &One, const CType &Other) {
  return One.isRecord() && isSameAllThrough(One, Other) && One.Align == Other.Align &&
         llvm::all_of_zip(One.Members, Other.Members, [](const CMember &A, const CMember &B) {
           return A.Name == B.Name && A.BitOffset == B.BitOffset && A.BitWidth == B.BitWidth &&
                  A.Align == B.Align && isSameAllThrough(*A.Type, *B.Type);
         });
}

namespace {

class TwinJudge {
public:
  TwinJudge(const Note &Why, const SharedStructs &Structs, Restrictions &Into)
      : Why(Why), Structs(Structs), Into(Into) {}

  /// The two types must satisfy isSameAllThrough(). This compares the members of their records.
  void judge(const CType &One, const CType &Other) {
    if (One.isIncomplete() || Other.isIncomplete() || !Visited.insert({&One, &Other}).second)
      return;
    if (One.Element)
      judge(*One.Element, *Other.Element);
    for (const auto &[Part, OtherPart] : llvm::zip_equal(One.Signature, Other.Signature))
      judge(*Part, *OtherPart);
    // A record that both types take from one definition is reordered in both at once.
    if (!One.isRecord() || One.Id == Other.Id)
      return;
    if (!areAlike(One, Other))
      return Into.forbidDeep(One, Why);
    if (Structs.originalOf(One.Id) != Structs.originalOf(Other.Id))
      Into.forbid(One.Id, Why);
    for (const auto &[Member, OtherMember] : llvm::zip_equal(One.Members, Other.Members))
      judge(*Member.Type, *OtherMember.Type);
  }

private:
  const Note &Why;
  const SharedStructs &Structs;
  Restrictions &Into;
  llvm::DenseSet<std::pair<const CType *, const CType *>> Visited;
};

struct DefinitionInUnit {
  const RecordDefinition *Record;
  const CompiledUnit *Unit;
  /// The record is reached from a symbol that another home uses or defines too.
  bool IsPassedOut;
};

} // namespace

bool restrictAsTwins(const CType &One, const CType &Other, const Note &Why,
                     const SharedStructs &Structs, Restrictions &Into) {
  if (!areAlike(One, Other))
    return false;
  TwinJudge(Why, Structs, Into).judge(One, Other);
  return true;
}

/// The records that are reached from those of the unit's external symbols which pass the test.
static llvm::DenseSet<const CType *>
recordsBehindSymbols(const CompiledUnit &Unit, const Linkage &Symbols,
                     function_ref<bool(const LinkedSymbol &)> Counts) {
  llvm::DenseSet<const CType *> Records;
  RecordWalk Walk;
  for (const Symbol &Named :
       llvm::concat<const Symbol>(Unit.Facts->Undefined, Unit.Facts->Declared))
    if (!Named.isStatic() && Counts(Symbols.resolve(Named, Symbols.homeOf(Unit))))
      Walk.visit(*Named.Type, [&](const CType &Record) { Records.insert(&Record); });
  return Records;
}

/// Visits each definition once with each twin that it could be taken for.
static void
forEachTwin(const TargetSnapshot &Snapshot, const Linkage &Symbols, const ProjectRoots &Project,
            function_ref<void(const DefinitionInUnit &, const DefinitionInUnit &)> Visit) {
  std::map<StringRef, std::vector<DefinitionInUnit>> ByName;
  for (const CompiledUnit &Unit : Snapshot.C.usableUnits()) {
    const auto PassedOut = recordsBehindSymbols(
        Unit, Symbols, [](const LinkedSymbol &Next) { return Next.HomeCount > 1; });
    const auto Linked = recordsBehindSymbols(Unit, Symbols, [](const LinkedSymbol &Next) {
      return Next.IsUsed && unqualified(Next.Named.Name) == Next.Named.Name;
    });
    // A struct in a function or a namespace is another type, unless a symbol of C's has it.
    for (const auto &Entry : Unit.Facts->Records)
      if (const RecordDefinition &Record = Entry.second;
          !Record.Names.empty() && (!Record.IsScoped || Linked.contains(Record.Type)) &&
          Project.contains(Record.Where.File))
        ByName[Record.Type->Name].push_back({&Record, &Unit, PassedOut.contains(Record.Type)});
  }
  const auto IdOf = [](const DefinitionInUnit &Next) { return StringRef(Next.Record->Type->Id); };
  llvm::DenseSet<std::pair<StringRef, StringRef>> Visited;
  for (const auto &[Name, Namesakes] : ByName) {
    if (llvm::all_equal(llvm::map_range(Namesakes, IdOf)))
      continue;
    for (const DefinitionInUnit &One : Namesakes) {
      for (const DefinitionInUnit &Other : Namesakes) {
        const Linkage::Home In = Symbols.homeOf(*One.Unit), OtherIn = Symbols.homeOf(*Other.Unit);
        if (Symbols.programOf(In) == Symbols.programOf(OtherIn) &&
            (In == OtherIn || !Symbols.isPackage(OtherIn) ||
             (One.IsPassedOut && Other.IsPassedOut)) &&
            IdOf(One) != IdOf(Other) && Visited.insert({IdOf(One), IdOf(Other)}).second)
          Visit(One, Other);
      }
    }
  }
}

void findCopies(const TargetSnapshot &Snapshot, const Linkage &Symbols, const ProjectRoots &Project,
                const OwnershipJudge &Owners, SharedStructs &Structs) {
  forEachTwin(Snapshot, Symbols, Project, [&](const auto &One, const auto &Other) {
    SharedStruct *Struct = Structs.find(One.Record->Type->Id);
    const RecordDefinition &Copy = *Other.Record;
    // A copy must be in a package's own source file, which Go rebuilds when a fix changes it.
    const bool IsOwnFile = Other.Unit->Package && Other.Unit->Role != UnitRole::Guessed &&
                           Copy.Where.File == Other.Unit->File;
    if (Struct && IsOwnFile && !Structs.find(Copy.Type->Id) && !Struct->isUnion() &&
        Owners.of(Copy.Type->Id).Kind == Owner::User && areAlike(*One.Record->Type, *Copy.Type))
      Structs.addCopy(*Struct, Copy);
  });
}

void restrictByTwins(const TargetSnapshot &Snapshot, const SharedStructs &Structs,
                     const Linkage &Symbols, const ProjectRoots &Project, Restrictions &Into) {
  forEachTwin(Snapshot, Symbols, Project, [&](const auto &One, const auto &Other) {
    const Note Why{Other.Record->Where, "it is defined a second time here"};
    if (!restrictAsTwins(*One.Record->Type, *Other.Record->Type, Why, Structs, Into))
      Into.forbidDeep(*One.Record->Type, Why);
  });
}

} // namespace cgotidy
