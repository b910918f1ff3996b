// cgo-cast-mismatch: memory of one type is used as another that is laid out differently.

#include "checks/Checks.h"
#include "checks/pairing/Names.h"
#include "checks/pass/CastFaults.h"
#include "checks/pass/CastTypes.h"
#include "checks/pass/Pass.h"
#include "checks/rewrite/CastEdits.h"
#include "checks/text/Words.h"

namespace cgotidy {
namespace {

bool isStruct(const GoType &Type) { return Type.withoutArrays().Kind == GoKind::Struct; }

/// Two fields that are named as the halves of one number.
bool startsHalves(const Cast &Site) {
  if (!Site.Owner)
    return false;
  const SmallVector<StringRef> Tails = tailsOf(Site.Owner->Fields[Site.Field].Name);
  return llvm::any_of(Tails, [&](StringRef Tail) {
    const StringRef Word =
        tailsOf(Tail).size() > 1 ? Tail.drop_back(tailsOf(Tail)[1].size()) : Tail;
    return llvm::is_contained({"lo", "low", "hi", "high", "lsb", "msb"}, folded(Word));
  });
}

/// Whether the numbers differ on purpose.
bool isDeliberate(const Cast &Site, const GoType &From, const GoType &To, const Numbers &Have,
                  const Numbers &Want) {
  // A uint8 that is read from one of C's numbers is a number too, and no byte.
  const bool IsSmallNumber = Site.IsDereferenced && Site.IsExact && !From.CNumber.empty() &&
                             To.isNumber() && To.Name != "byte" && To.CNumber.empty();
  const bool IsBytes = Want.Size == 1 && To.withoutArrays().Kind != GoKind::Bool && !IsSmallNumber;
  // A byte may be the first of many, unless it is a whole variable or a field of Go's.
  const bool IsLoneByte = Site.IsExact && !Have.IsRun && !Want.IsRun &&
                          (!Site.Owner || (!Site.Owner->FromC && From.Kind == GoKind::Bool));
  if (IsBytes || (Have.Size == 1 && !IsLoneByte))
    return true;
  // The bits of a float, or the words of a larger number.
  if (Have.Size == Want.Size)
    return Site.IsDereferenced && !Have.IsRun && !Want.IsRun;
  const bool AreIntegers = !Have.IsFloat && !Want.IsFloat;
  if (AreIntegers && (From.Size == To.Size || (Want.Size > Have.Size && startsHalves(Site))))
    return true;
  // Words that are room for a struct, a field that starts one, and several elements taken at once.
  const bool IsWordSized = From.withoutArrays().IsWordSized || To.withoutArrays().IsWordSized;
  return (isStruct(To) && (Site.Owner || !(Have.IsFloat || IsWordSized))) ||
         (AreIntegers && Site.IsMany && Site.IsDereferenced && !Want.IsRun && !IsWordSized);
}

/// Empty if the numbers agree.
std::string describeNumbers(const Cast &Site, const GoType &From, const GoType &To) {
  const std::optional<Numbers> Have = numbersIn(From);
  const std::optional<Numbers> Want = numbersIn(To);
  // Two structs are a mirror and its original, or an object and its first member.
  if (!Have || !Want || (Have->Size == Want->Size && Have->IsFloat == Want->IsFloat) ||
      (isStruct(From) && isStruct(To)) || isDeliberate(Site, From, To, *Have, *Want))
    return "";
  const std::string Fact = Have->Name + " (" + bytes(Have->Size) + ") is used as " + Want->Name +
                           " (" + bytes(Want->Size) + "): ";
  const bool IsRun =
      (Site.IsMany && !Site.IsDereferenced) || Want->IsRun || (Have->IsRun && !Site.IsDereferenced);
  if (Have->IsFloat || Want->IsFloat)
    return Fact + "this is wrong here, since the same bits are another number in each";
  if (IsRun)
    return Fact + "this is wrong here, since every element after the first is looked for in the "
                  "wrong place";
  if (Want->Size > Have->Size)
    return Fact + "this is wrong here, since it takes in the next " +
           bytes(Want->Size - Have->Size) + " too";
  if (Site.Target->isBigEndian())
    return Fact + "this is wrong here, since on a big-endian target those are its high bytes";
  return Fact + "this works only while the value is small and the target little-endian";
}

/// For a struct of C's, or a mirror, whose fields differ: a number stands for the first of them.
std::string describeFirstField(const Cast &Site, const SharedStructs &Structs) {
  const GoType &From = *Site.From;
  const GoType &To = *Site.To;
  if (From.Fields.empty() || !To.isNumber() || numbersIn(From) ||
      Structs.recordsBehind(From).empty())
    return "";
  Cast OfField = Site;
  OfField.IsMany = false;
  for (OfField.From = &From; !OfField.From->Fields.empty();)
    OfField.From = &elementOf(*OfField.From->Fields.front().Type);
  // A wider integer may be meant to take in several fields.
  const GoType &First = *OfField.From;
  if (!First.isNumber() || First.Size == 1 || (To.Kind != GoKind::Float && To.Size > First.Size))
    return "";
  const std::string Message = describeNumbers(OfField, First, To);
  return Message.empty() ? "" : "at the start of " + quotedType(From) + ", " + Message;
}

std::string describeShortage(const Cast &Site) {
  // Go indexes memory of any length through a pointer to a very long array.
  constexpr uint64_t MaxCopiedLength = 64;
  const bool IsCopied =
      Site.IsAllocation && Site.IsDereferenced && Site.To->Length <= MaxCopiedLength;
  const GoType &To = Site.To->FromC || IsCopied ? *Site.To : Site.To->withoutArrays();
  uint64_t Needed = To.FromC ? To.FromC->Size : To.Size;
  if (To.FromC && To.FromC->hasFlexibleTail())
    Needed = To.FromC->Members.back().offset();
  const bool IsLoneNumber = Site.IsExact && !Site.Owner && Site.From->isNumber() && !To.isNumber();
  // One byte is allocated only for the sake of its address.
  if (!(Site.IsAllocation || IsLoneNumber) || Site.From->Size <= 1 || Site.From->Size >= Needed)
    return "";
  return (Site.IsAllocation ? "an allocation" : quotedType(*Site.From)) + " of " +
         bytes(Site.From->Size) + " is used as " + quotedType(To) + " (" + bytes(Needed) +
         "): this is wrong here, since it takes in the next " + bytes(Needed - Site.From->Size) +
         " too";
}

std::string describe(const Cast &Site, const SharedStructs &Structs) {
  if (Site.Kind == CastKind::Sized)
    return describeSizedUse(*Site.Sized);
  if (Site.Kind == CastKind::HeaderToVoid)
    return describeExtraAddress(*Site.From, "is given to C as a 'void *'");
  if (Site.Kind == CastKind::PointerField) {
    const std::string Message =
        describeNumbers({Site.Where, Site.Target, Site.From, Site.To}, *Site.From, *Site.To);
    return Message.empty() ? ""
                           : "behind field '" + Site.Owner->Fields[Site.Field].Name + "' of '" +
                                 Site.Owner->Name + "', " + Message;
  }
  if (!isOfC(*Site.From) && !isOfC(*Site.To))
    return "";
  if (Site.IsAllocation)
    return describeShortage(Site);
  // Pointers to pointers are held to the same rule as what they lead to.
  if (Site.From->Kind == GoKind::Pointer && Site.To->Kind == GoKind::Pointer &&
      Site.From->Element && Site.To->Element)
    return describeNumbers({Site.Where, Site.Target, Site.From, Site.To}, *Site.From->Element,
                           *Site.To->Element);
  for (const std::string &Message : {describeIndirection(Site, Structs), describeUnionView(Site),
                                     describeNumbers(Site, *Site.From, *Site.To),
                                     describeFirstField(Site, Structs), describeShortage(Site)})
    if (!Message.empty())
      return Message;
  return "";
}

/// A variable that one function casts to several kinds of number is room for any of them.
bool isVariant(const Cast &Site, CheckPass &Pass) {
  const auto Operand = [&](const Cast &Any) {
    return Pass.files().text(Any.Where.File, Any.Text->Operand);
  };
  return Site.Text && Site.Text->Operand.size() > 0 && !isUnion(*Site.From) &&
         Site.From->Size >= Site.To->Size && llvm::any_of(Pass.casts(), [&](const Cast &Other) {
           return Other.Text && Other.Target == Site.Target &&
                  Other.Text->Declaration == Site.Text->Declaration &&
                  Other.Text->Variable == Site.Text->Variable &&
                  Other.Where.File == Site.Where.File && !Other.IsAllocation &&
                  Other.From == Site.From && Operand(Other) == Operand(Site) &&
                  Other.To->Size > 1 &&
                  (Other.To->Size != Site.To->Size || Other.To->Kind != Site.To->Kind);
         });
}

/// " in Name", which tells equal casts apart; or nothing.
std::string functionAround(const Cast &Site, const SourceFiles &Files) {
  if (!Site.Text && !Site.Sized)
    return "";
  StringRef Head =
      Files.lineAt({Site.Where.File, Site.Text ? Site.Text->Declaration : Site.Sized->Declaration});
  if (!Head.consume_front("func"))
    return "";
  if (Head.ltrim().starts_with("("))
    Head = Head.split(')').second;
  return " in " + Head.take_front(Head.find_first_of("([")).trim().str();
}

/// Empty if the read can only be a slip for a conversion: it takes in more than one variable or
/// field, and what it takes in is of no use.
StringRef doubtAboutConverting(const Cast &Site, const CheckPass &Pass) {
  const GoType &From = *Site.From;
  const GoType &To = *Site.To;
  if (!Site.Text || !From.isNumber() || !To.isNumber() ||
      (From.Kind == GoKind::Float) != (To.Kind == GoKind::Float))
    return "the bits may be meant, and not the value";
  if (To.Size <= From.Size)
    return "just these bytes may be meant, and not the value";
  if (Site.Text->IsPointer || !Site.IsExact || Site.IsMany)
    return "the memory at this address may really hold the wider type";
  // Nobody means two of C's ints by one of Go's, but they may by a uint64.
  const bool IsVariableOfC =
      Pass.files().text(Site.Where.File, Site.Text->Operand).starts_with("C.");
  const bool IsAllOfOwner = Site.Owner && Site.Owner->Size == To.Size && Site.Field == 0;
  if (To.Kind != GoKind::Float &&
      (To.IsWordSized ? IsAllOfOwner && !Site.Text->IsToSigned : Site.Owner || IsVariableOfC))
    return "the bytes that follow may be meant too";
  // Padding and reserved members are mostly zero, so the read gives the bytes with no sign.
  const GoField *Field = Site.Owner ? &Site.Owner->Fields[Site.Field] : nullptr;
  const auto IsNext = [&](const GoField &Other) {
    return Other.Offset == Field->end() && !isPaddingName(Other.Name);
  };
  const bool IsBeforePadding =
      Field && Field->end() < Site.Owner->Size && llvm::none_of(Site.Owner->Fields, IsNext);
  if (Field && Field->Offset + To.Size > Site.Owner->Size &&
      (To.Kind == GoKind::Float || !Site.Text->IsToSigned ||
       Pass.allStructs().isHeldByAnother(Site.Owner->id())))
    return "the struct may be the start of something longer";
  if (Site.Text->IsFromSigned && (!Site.Text->IsToSigned || IsBeforePadding))
    return "a conversion extends the sign, which this read does not";
  return "";
}

/// One text serves every target, those on which the cast is right too.
void gradeConversion(const Cast &Site, const CheckPass &Pass, Grading &Graded) {
  std::set<const GoTarget *> Judged;
  for (const Cast &Same : Pass.casts()) {
    if (!(Same.Where == Site.Where) || Same.Sized)
      continue;
    Judged.insert(Same.Target);
    const std::string Scope = Same.Target == Site.Target ? "" : "on " + Same.Target->name() + " ";
    if (const StringRef Doubt = doubtAboutConverting(Same, Pass); !Doubt.empty())
      return Graded.lower(Grade::Unsafe, {Site.Where, Scope + Doubt.str()});
  }
  if (Judged.size() < Site.TargetCount)
    Graded.lower(Grade::Unsafe, {Site.Where, "the cast may be right on another target"});
}

void checkCastMismatch(CheckPass &Pass) {
  CastEditor Editor(Pass.files());
  std::set<std::pair<Location, const GoTarget *>> Reported;
  for (const Cast &Site : Pass.casts()) {
    Finding Found = findingOn(Site);
    Found.Message = describe(Site, Pass.allStructs());
    if (Found.Message.empty() || isVariant(Site, Pass) ||
        !Reported.emplace(Site.Where, Site.Target).second)
      continue;
    if (!Site.Start.File.empty())
      Found.Notes.push_back({Site.Start, "the address comes from here"});
    if (!Site.InC.File.empty())
      Found.Notes.push_back({Site.InC, "C gives the 'void *' its type here"});
    if (!Site.Taker.empty())
      Found.Notes.push_back(
          {Site.Where, "the headers give that type to what " + Site.Taker + " is handed here"});
    const auto NameOf = [](const GoType &Type) {
      return Type.CNumber.empty() ? Type.Name : Type.CNumber;
    };
    Found.Faults = {NameOf(*Site.From) + " as " + NameOf(*Site.To) +
                    functionAround(Site, Pass.files())};
    CodeFix Fix{{}, {Grade::None, {}}};
    if (Site.Text) {
      Found.Excerpt = Pass.files().text(Site.Where.File, Found.range());
      Fix = Editor.convert(Site.Where, *Site.Text, *Site.From, *Site.To);
      if (Fix.Graded.Level == Grade::Safe)
        gradeConversion(Site, Pass, Fix.Graded);
    }
    Pass.report(std::move(Found), std::move(Fix));
  }
}

} // namespace

const Check CastMismatchCheck{"cgo-cast-mismatch", FindingKind::Bug,
                              "Memory of one type is used as another that is laid out differently.",
                              checkCastMismatch};

} // namespace cgotidy
