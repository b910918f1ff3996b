#include "checks/pairing/Witnesses.h"

#include "checks/pairing/HeaderFit.h"
#include "checks/pairing/Names.h"

namespace cgotidy {

std::optional<Witness> witnessInUse(const CType &C, const GoType &Go,
                                    const GoDeclaration &Declaration, const StructUses &Uses,
                                    bool IsIncluded) {
  const StructUse &Use = Uses.of(Go);
  const bool IsOverlaid = !Use.Overlaid.File.empty();
  const bool IsCoded = Use.Binary != BinaryUse::None && Uses.isSeenAsBytes(C);
  if (holdsManagedValue(Go) || !(Use.IsPayload || IsOverlaid || IsCoded || Use.IsCastToBytes))
    return std::nullopt;
  const auto Because = [&](const Location &Where, const char *Why, MirrorUse How = {}) {
    return Witness{{Where, std::string("it has the C struct's name and fields, and ") + Why}, How};
  };
  const FieldMatch Match = matchFields(C, Go);
  const bool HasMost = Match.resemblance() >= MostFields;
  // In a small struct, one field that is missing or renamed is a large share.
  const bool HasHalf =
      Match.resemblance() >= HalfOfFields &&
      (Match.linksByName() >= MinSharedNames || countRequired(Match.C) == countRequired(Match.Go));
  if (Use.IsPayload && (HasMost || (HasHalf && Match.linksByName() >= MinSharedNames)))
    return Because(Declaration.Where, "its address goes to C");
  if (IsCoded && HasMost)
    return Because(Declaration.Where, "goes through encoding/binary");
  if (IsOverlaid && (HasMost || HasHalf)) {
    MirrorUse View;
    View.IsViewOfC = true;
    View.IsSizeRelied = View.IsStrideRelied = Use.IsInArray;
    return Because(Use.Overlaid, "is laid over memory here", View);
  }
  // The bytes of a struct in another package may be for a file, or for some other protocol.
  if (Use.IsCastToBytes && HasMost &&
      (IsIncluded || Uses.isSeenAsBytes(C) || shareOfNamedFields(Match) == AllFields))
    return Because(Use.Raw, "is used as raw memory here");
  return std::nullopt;
}

std::optional<Witness> witnessInDeclaration(const CType &C, const GoType &Go,
                                            const GoDeclaration &Declaration,
                                            bool IsOwnAndIncluded) {
  const auto Because = [&](const char *Why) { return Witness{{Declaration.Where, Why}}; };
  if (Declaration.IsFromGodefs)
    return Because("it has the C struct's name, and comes from 'cgo -godefs'");
  if (llvm::any_of(Go.Fields,
                   [](const GoField &Field) { return Field.Type->Name == "structs.HostLayout"; }))
    return Because("it has the C struct's name, and a structs.HostLayout field");
  if (IsOwnAndIncluded && !holdsManagedValue(Go) && C.Members.size() > 1 &&
      matchFields(C, Go).resemblance() == AllFields)
    return Because("it has the C struct's name and the same fields");
  return std::nullopt;
}

/// Whether all the matching names are inside one field. Then that field is the mirror, if any is.
static bool isInOneField(const FieldMatch &Match) {
  std::set<unsigned> Fields;
  for (const Link &Next : Match.Links)
    if (const Slot &InGo = Match.Go[Next.Go.front()]; Next.Basis == LinkBasis::Name)
      Fields.insert(InGo.IsPart ? InGo.Top : UINT_MAX);
  return Fields.size() == 1 && *Fields.begin() != UINT_MAX;
}

static bool mixesFloatsAndIntegers(const FieldMatch &Match) {
  return llvm::any_of(Match.Links, [&](const Link &Next) {
    return (Match.C[Next.C.front()].Member->Type->Kind == CKind::Float) !=
           (Match.Go[Next.Go.front()].Field->Type->Kind == GoKind::Float);
  });
}

/// Whether the Go struct's name is one word, such as Point or Header, which may match by chance.
static bool isOneWord(const Trial &Tried) {
  return tailsOf(Tried.Mirror.Declaration->Name).size() == 1;
}

/// Whether the fields bear out the name.
static bool corresponds(const Trial &Tried, const StructUse &Use) {
  const FieldMatch &Match = Tried.Mirror.Match;
  const CandidateRecord &Record = Tried.record();
  if (Match.IsOpaque || holdsManagedValue(*Tried.Mirror.Type))
    return false;
  const double Named = shareOfNamedFields(Match);
  const bool IsPlainCopy =
      Match.resemblance() == AllFields && !isOneWord(Tried) && !Tried.Mirror.IsPartOfType;
  if (Tried.isExact() && (Use.isRaw() ? Named >= HalfOfFields : IsPlainCopy))
    return true;
  // A project has many structs whose names end alike, so a partial name needs most of the fields.
  if (!Record.isSystem() && Record.Name != Likeness::Same && Match.resemblance() < MostFields)
    return false;
  if (Use.isRaw() && Record.Name == Likeness::Same)
    return Named >= HalfOfFields || Tried.isExact();
  return Named >= MostFields && Match.linksByName() >= MinSharedNames &&
         (Use.isRaw() || (Match.resemblance() >= HalfOfFields && !Tried.Mirror.IsPartOfType));
}

/// Whether a namesake that differs is a wrong mirror, and not Go's own version of the struct.
static bool mayBeWrong(const Trial &Tried, const StructUses &Uses) {
  const GoDeclaration &Declaration = *Tried.Mirror.Declaration;
  const FieldMatch &Match = Tried.Mirror.Match;
  const CandidateRecord &Record = Tried.record();
  const StructUse &Use = Uses.of(*Tried.Proposed.Go);
  const bool IsCommon = isOneWord(Tried) && Match.linksByName() <= MaxNamesSharedByChance;
  if (Record.Name == Likeness::Versioned || isInOneField(Match) ||
      (Record.isSystem() && IsCommon &&
       (Record.Name != Likeness::Same || mixesFloatsAndIntegers(Match))))
    return false;
  if (Use.isRaw())
    return true;
  // A struct that is not used as raw memory is a mirror only if it is for callers to hand to C. One
  // that this code fills, or puts in an interface, is Go's own version.
  if (Use.IsFilled || Use.IsBoxed)
    return false;
  if (!Record.isSystem())
    return Match.resemblance() >= MostFields;
  return Record.Name == Likeness::Same &&
         Uses.FoldersWithRawMemory.contains(llvm::sys::path::parent_path(Declaration.Where.File));
}

std::optional<Witness> witnessInFields(const Trial &Tried, const StructUses &Uses) {
  const StructUse &Use = Uses.of(*Tried.Proposed.Go);
  if (!corresponds(Tried, Use) || (Tried.Faults > 0 && !mayBeWrong(Tried, Uses)))
    return std::nullopt;
  if (Use.isRaw())
    return Witness{{Use.Raw, "it has the C struct's name, and is used as raw memory here"}};
  return Witness{{Tried.Mirror.Declaration->Where, "it has the C struct's name and fields"}};
}

bool isDoubtful(const Trial &Tried, const StructUses &Uses) {
  const StructUse &Use = Uses.of(*Tried.Proposed.Go);
  const bool IsSame = Tried.record().Name == Likeness::Same;
  if (!Tried.record().isSystem() && IsSame && corresponds(Tried, Use))
    return true;
  // Any other match may be chance, as the system has structs named after many common words. It
  // counts only if the Go struct is used as raw memory.
  const FieldMatch &Match = Tried.Mirror.Match;
  return Use.isRaw() && !holdsManagedValue(*Tried.Mirror.Type) && !isInOneField(Match) &&
         (Match.resemblance() >= HalfOfFields || (IsSame && Match.linksByName() > 0));
}

} // namespace cgotidy
