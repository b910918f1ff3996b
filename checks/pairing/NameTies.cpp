// Pairs a Go struct with a C struct of its name, where a witness (Witnesses.h) bears that out.

#include "checks/pairing/HeaderFit.h"
#include "checks/pairing/Names.h"
#include "checks/pairing/Ties.h"
#include "checks/pairing/Witnesses.h"

#include "llvm/ADT/MapVector.h"

namespace cgotidy {
namespace {

struct VisibleRecord {
  const RecordDefinition *Definition = nullptr;
  std::vector<const GoPackage *> SeenBy;
};

/// The preambles' structs, by each of their foldedTypeNames() and then by id.
StringMap<llvm::MapVector<StringRef, VisibleRecord>> recordsByName(const TargetSnapshot &Snapshot) {
  StringMap<llvm::MapVector<StringRef, VisibleRecord>> Index;
  for (const CompiledUnit &Unit : Snapshot.C.Units) {
    for (const auto &Entry : Unit.Facts->Records) {
      const RecordDefinition &Record = Entry.second;
      if (!Unit.isPreamble() || Unit.Role == UnitRole::Guessed ||
          Record.Type->Kind != CKind::Struct || Record.Type->Size == 0)
        continue;
      for (const std::string &Key : foldedTypeNames(Record.Names))
        Index[Key]
            .insert({Entry.first(), {&Record, {}}})
            .first->second.SeenBy.push_back(Unit.Package);
    }
  }
  return Index;
}

class NameSearch {
public:
  NameSearch(Pairer &Pairs, OwnRecordTest IsOwn, std::vector<Namesake> &Namesakes)
      : Pairs(Pairs), Uses(Pairs.Uses), IsOwn(IsOwn), Namesakes(Namesakes),
        InPreambles(recordsByName(Pairs.Snapshot)) {}

  void pair(const GoType &Go, const GoDeclaration &Declaration) {
    std::vector<Trial> Witnessed = witnessedInHeaders(Go, Declaration);
    if (Witnessed.empty())
      Witnessed = witnessedInPreambles(Go, Declaration);
    llvm::sort(Witnessed, std::mem_fn(&Trial::isBetterThan));
    // Libraries may have several structs of one name. If Go matches one exactly, the others are
    // only namesakes.
    for (const Trial &Next : Witnessed)
      if (Next.isExact() || !Witnessed.front().isExact())
        Pairs.pair(Next.Proposed);
      else
        Namesakes.push_back({Next.record().Type->Id, &Declaration, false, Next.record().Header});
  }

private:
  std::vector<Trial> witnessedInHeaders(const GoType &Go, const GoDeclaration &Declaration) {
    if (!Pairs.mayMirror(Go, HeaderKind::Named))
      return {};
    std::vector<Trial> Witnessed, Doubtful;
    for (const CandidateRecord &Record : Pairs.Headers.namedLike(Declaration.Name)) {
      Trial Next = Pairs.tryOut({Record, &Go, Evidence::Name});
      if (const std::optional<Witness> Found = witnessInFields(Next, Uses)) {
        Next.Proposed.Tie = Found->Tie;
        Witnessed.push_back(std::move(Next));
      } else if (isDoubtful(Next, Uses)) {
        Doubtful.push_back(std::move(Next));
      }
    }
    llvm::sort(Doubtful, std::mem_fn(&Trial::isBetterThan));
    for (const Trial &Next : Doubtful)
      Namesakes.push_back(
          {Next.record().Type->Id, &Declaration,
           &Next == &Doubtful.front() && Pairs.Snapshot.isRequested(Declaration.Where),
           Next.record().Header});
    const auto IsWrong = [](const Trial &Next) { return Next.Faults > 0; };
    if (!Witnessed.empty() && llvm::all_of(Witnessed, IsWrong))
      llvm::append_range(Witnessed, exactOriginalsOf(Go, Declaration));
    return Witnessed;
  }

  /// The headers' structs that Go copies exactly, whatever their names. An exact copy of, say, an
  /// older version of a struct is not a wrong copy of its namesake.
  std::vector<Trial> exactOriginalsOf(const GoType &Go, const GoDeclaration &Declaration) const {
    const Note Tie{Declaration.Where, "it has exactly the C struct's fields"};
    std::vector<Trial> Originals;
    for (const CandidateRecord &Record : Pairs.Headers.all()) {
      if (Record.Type->Members.size() < MinSharedNames || !isLaidOutLike(*Record.Type, Go))
        continue;
      Trial Next = Pairs.tryOut({Record, &Go, Evidence::Fields, Tie});
      if (Next.isExact() && shareOfNamedFields(Next.Mirror.Match) == AllFields &&
          Next.Mirror.Match.resemblance() == AllFields)
        Originals.push_back(std::move(Next));
    }
    return Originals;
  }

  std::vector<Trial> witnessedInPreambles(const GoType &Go, const GoDeclaration &Declaration) {
    auto Named = InPreambles.find(foldedTypeName(Go.Name));
    const bool IsPrefixed = Named == InPreambles.end();
    if (IsPrefixed)
      Named = InPreambles.find(foldedTypeName(withoutRawPrefix(Go.Name)));
    if (Named == InPreambles.end() || Go.Fields.empty())
      return {};
    const GoPackage *Package = Pairs.Snapshot.packageOf(Declaration.Where.File);
    const bool IsUsable = Pairs.mayMirror(Go, HeaderKind::None);
    const auto MayMeet = [&](const GoPackage *Other) {
      return Pairs.Symbols.mayMeet(Other->CgoFiles.front().Path, Declaration.Where.File);
    };
    std::vector<Trial> Witnessed;
    for (const VisibleRecord &Record : llvm::make_second_range(Named->second)) {
      const CType &C = *Record.Definition->Type;
      const bool IsIncluded = llvm::is_contained(Record.SeenBy, Package);
      if (Uses.of(Go).FieldwiseRecords.count(C.Id) > 0 || wraps(Go, C) ||
          (!IsIncluded && llvm::none_of(Record.SeenBy, MayMeet)))
        continue;
      const bool IsNear =
          IsUsable && !IsPrefixed && Package && (IsIncluded || Package->CgoFiles.empty());
      std::optional<Witness> Found =
          IsUsable ? witnessInUse(C, Go, Declaration, Uses, IsIncluded) : std::nullopt;
      if (IsNear && (!Found || Found->Use.IsViewOfC))
        if (std::optional<Witness> Declared =
                witnessInDeclaration(C, Go, Declaration, IsIncluded && IsOwn(*Record.Definition)))
          Found = std::move(Declared);
      if (Found) {
        Witnessed.push_back(Pairs.tryOut({{&C}, &Go, Evidence::Name, Found->Tie, Found->Use}));
        continue;
      }
      const bool Resembles = matchFields(C, Go).resemblance() >= HalfOfFields;
      // A struct with a string or a slice in it is no namesake, unless it is used as raw memory or
      // could not be tried as a mirror.
      if (((IsIncluded && !IsPrefixed) || Resembles) &&
          (!holdsManagedValue(Go) || Uses.of(Go).isRaw() || !IsUsable))
        Namesakes.push_back(
            {C.Id, &Declaration,
             IsNear && Resembles && Package->IsRequested && !holdsManagedValue(Go)});
    }
    return Witnessed;
  }

  Pairer &Pairs;
  const StructUses &Uses;
  OwnRecordTest IsOwn;
  std::vector<Namesake> &Namesakes;
  const StringMap<llvm::MapVector<StringRef, VisibleRecord>> InPreambles;
};

} // namespace

void pairNames(Pairer &Pairs, OwnRecordTest IsOwn, std::vector<Namesake> &Namesakes) {
  NameSearch Search(Pairs, IsOwn, Namesakes);
  Pairs.forEachUnpaired(
      [&](const GoType &Go, const GoDeclaration &Declaration) { Search.pair(Go, Declaration); });
}

} // namespace cgotidy
