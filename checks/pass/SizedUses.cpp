// Strides, allocations and counts of bytes that go by the size of the wrong type.
//
// A size says which type the author had in mind, so `n * unsafe.Sizeof(x)` is held against the
// elements that it is for. A plain number says less, since `n * 4` may count the floats in an array
// of vectors. It is judged only where the variable is known to count elements, or nothing else
// fits.

#include "checks/facts/KnownFunctions.h"
#include "checks/pass/CastFaults.h"
#include "checks/pass/CastTypes.h"

namespace cgotidy {
namespace {

/// Whether the type has this size. An array's rows and elements count too, and so does C's size
/// where cgo's differs.
bool hasSize(const GoType &Type, uint64_t Size) {
  return Type.Size == Size || (Type.FromC && Type.FromC->Size == Size) ||
         (&elementOf(Type) != &Type && hasSize(*Type.Element, Size));
}

bool goesBySizeOf(const Amount &Bytes, const GoType &Type) {
  return hasSize(Type, Bytes.unit()) || (Bytes.Size > 0 && hasSize(Type, Bytes.Size));
}

/// Whether Whole is, or holds by value, something like Part.
bool holdsPart(const GoType &Whole, const GoType &Part) {
  const GoType &Element = elementOf(Whole);
  return areAlike(Element, Part) || (isUnion(Element) && Element.Size >= Part.Size) ||
         llvm::any_of(Element.Fields,
                      [&](const GoField &Field) { return holdsPart(*Field.Type, Part); });
}

bool isMadeOf(const GoType &Whole, const GoType &Number) {
  const std::optional<Numbers> Parts = numbersIn(Whole);
  return Parts && Number.isNumber() && Parts->Size == Number.Size;
}

/// Whether the measured type is a row of such elements, or a record that holds one.
bool isRowOf(const GoType &Measured, const GoType &Element) {
  return isRecord(Element) ? holdsPart(Measured, Element)
                           : isMadeOf(Measured, Element) || areAlike(elementOf(Measured), Element);
}

/// Whether the size is that of a number, and the variables may count those rather than elements.
bool mayCountNumbers(const Amount &Bytes, const GoType &Element) {
  if (!Bytes.Measured->isNumber() || !isRecord(Element))
    return false;
  // A record may say its own length in words.
  return Bytes.Counted ? hasSize(*Bytes.Counted, Bytes.Size)
                       : Bytes.Variables > 1 || !Bytes.IsNamed;
}

bool isOneLevelOff(const GoType &Measured, const GoType &Element) {
  return leadsTo(Measured, Element) || leadsTo(Element, elementOf(Measured));
}

std::string describeUnit(const Amount &Bytes) {
  return Bytes.Size > 1 && Bytes.Measured->isKnown()
             ? "the size of " + quotedType(*Bytes.Measured) + " (" + bytes(Bytes.Size) + ")"
             : bytes(Bytes.unit());
}

std::string describeElement(const GoType &Element) {
  return quotedType(Element) + " (" + bytes(Element.Size) + ")";
}

bool hasKnownSize(const Amount &Bytes) { return Bytes.Size > 1 && Bytes.Measured->isKnown(); }

/// Whether a plain number can stand for several of these elements together, as for a stereo frame.
/// Eight bytes for each of C's ints is more likely to be the size of Go's int.
bool mayBeSeveral(uint64_t Unit, const GoType &Element) {
  const bool IsCInt = isOfC(Element) && Element.Kind == GoKind::Integer && Element.Size == 4;
  return Unit % Element.Size == 0 && !isRecord(Element) && !(IsCInt && Unit == 8);
}

/// Judges a step from an address that is known to point to such an element.
bool isWrongStep(const Amount &Step, const GoType &Element) {
  if (hasKnownSize(Step))
    return leadsTo(*Step.Measured, Element) ||
           (Element.Size > 1 && !isRowOf(*Step.Measured, Element) &&
            !mayCountNumbers(Step, Element));
  const uint64_t Unit = Step.unit();
  if (Step.Variables != 1 || Element.Size <= 1 || !(Unit == 1 ? Step.IsCounter : Step.IsNamed))
    return false;
  return !mayBeSeveral(Unit, Element);
}

/// Judges a stride through memory that may hold anything, such as records that start with the
/// element.
bool isWrongStride(const Amount &Stride, const GoType &Element) {
  if (Stride.Variables != 1 || Element.Size <= 1)
    return false;
  if (!hasKnownSize(Stride))
    return Stride.IsCounter && Stride.unit() > 1 && Stride.unit() < Element.Size;
  const GoType &Measured = elementOf(*Stride.Measured);
  if (holdsPart(Measured, Element))
    return false;
  if (isOneLevelOff(Measured, Element))
    return true;
  if (isRecord(Measured) != isRecord(Element))
    return false;
  // Several words make a slot with room for a value of any type.
  return Measured.Size < Element.Size
             ? Stride.IsNamed
             : !isRecord(Element) && Stride.IsCounter && Stride.Number == 1;
}

std::string describeStrides(const SizedUse &Use) {
  const SizedOperand &Base = Use.Operands.front();
  const GoType &Element = elementOf(*Use.Result);
  const bool StartsAtElement =
      Use.Operands.size() == 2 && Base.Type && areAlike(elementOf(*Base.Type), Element);
  for (const SizedOperand &Distance : llvm::drop_begin(Use.Operands)) {
    const Amount &Step = Distance.Bytes;
    // A field may be stepped from one struct to the next, or to what follows it.
    const bool FitsBase = Base.Type && goesBySizeOf(Step, *Base.Type) && Step.unit() > 1;
    const bool FitsOwner =
        Base.Taken.Owner && (Step.Variables == 0 || goesBySizeOf(Step, *Base.Taken.Owner));
    if (Element.Size == 0 || goesBySizeOf(Step, *Use.Result) || FitsBase || FitsOwner)
      continue;
    if (StartsAtElement ? isWrongStep(Step, Element) : isWrongStride(Step, Element))
      return "an array of " + describeElement(Element) + " is stepped through by " +
             describeUnit(Step) +
             ": this is wrong here, since every element after the first is looked for in the "
             "wrong place";
  }
  return "";
}

/// Too much memory harms nothing, so only too little is reported.
std::string describeAllocation(const SizedOperand &Block, const GoType &Type) {
  const Amount &Asked = Block.Bytes;
  const GoType &Element = elementOf(Type);
  const uint64_t Needed = Element.FromC ? Element.FromC->Size : Element.Size;
  if (Block.Allocator.empty() || Asked.unit() >= std::min(Needed, Element.Size) ||
      (Element.FromC && Element.FromC->hasFlexibleTail()) ||
      (Asked.Counted && hasSize(*Asked.Counted, Asked.unit()) && isRecord(Element)))
    return "";
  bool IsShort = false;
  if (hasKnownSize(Asked))
    IsShort = Asked.Variables == 0 ? !Block.Room : !mayCountNumbers(Asked, Element);
  else if (effectOfC(Block.Allocator) == Effect::Allocates && Asked.Variables == 1)
    // A smaller factor may only be doubling a number of bytes.
    IsShort = Asked.Counted ? Asked.Counted->Size > 1
                            : Asked.unit() >= 4 && (Asked.IsNamed || !isRecord(Element));
  if (!IsShort)
    return "";
  return "'" + Block.Allocator + "' is asked for " + describeUnit(Asked) + " for each " +
         describeElement(Element) + ": this is wrong here, since the allocation is too small";
}

bool isAddressOfPointer(const SizedOperand &Memory) {
  return Memory.Type && Memory.Taken.IsExact &&
         (Memory.Type->Kind == GoKind::Pointer || Memory.Type->Kind == GoKind::UnsafePointer ||
          isHeaderData(Memory.Taken.Owner, Memory.Taken.Field));
}

/// One count of bytes in a call of C, and the memory that it is for.
class CountJudge {
public:
  /// IsKnown says that the function is known to go through Count bytes of each of the Memories.
  CountJudge(const SizedUse &Use, const SizedOperand &Count,
             ArrayRef<const SizedOperand *> Memories, bool IsKnown)
      : Use(Use), Count(Count), Bytes(Count.Bytes), IsKnown(IsKnown) {
    llvm::copy_if(Memories, std::back_inserter(Typed),
                  [](const SizedOperand *Memory) { return Memory->Type != nullptr; });
  }

  std::string run() const {
    for (const SizedOperand *Memory : Typed)
      if (missesPointee(*Memory))
        return describeExtraAddress(*Memory->Type, "is given to '" + Use.Function + "'");
    if (const SizedOperand *Counted = Count.LengthOf ? &Use.Operands[*Count.LengthOf] : nullptr;
        llvm::is_contained(Typed, Counted))
      return hasSize(*Counted->Type, Bytes.unit()) ? "" : describeFor(*Counted);
    for (const SizedOperand *Memory : Typed)
      if (const GoType *Room = roomOf(*Memory); IsKnown && Room && Bytes.Variables == 0 &&
                                                Bytes.unit() > Room->Size &&
                                                !hasSize(*Room, Bytes.unit()))
        return "'" + Use.Function + "' is given " + describeUnit(Bytes) + " for " +
               describeElement(*Room) + ": this is wrong here, since it takes in the next " +
               bytes(Bytes.unit() - Room->Size) + " too";
    if (llvm::any_of(Typed, [&](const SizedOperand *Memory) { return fits(*Memory->Type); }))
      return "";
    for (const SizedOperand *Memory : Typed)
      if (hasKnownSize(Bytes) ? hasWrongSize(*Memory) : hasWrongNumber(*Memory))
        return describeFor(*Memory);
    return "";
  }

private:
  static const GoType *roomOf(const SizedOperand &Memory) {
    const bool IsVariable = Memory.Taken.IsExact && !Memory.Taken.Owner && Memory.Type->Size > 0;
    return IsVariable ? Memory.Type : Memory.Room;
  }

  bool fits(const GoType &Type) const {
    return elementOf(Type).Size > 1 ? goesBySizeOf(Bytes, Type) : Bytes.Size == Type.Size;
  }

  bool missesPointee(const SizedOperand &Memory) const {
    const GoType &Pointer = *Memory.Type;
    if (!isAddressOfPointer(Memory) || goesBySizeOf(Bytes, Pointer))
      return false;
    // A function that allocates takes the address of a pointer, and the size of what it points to.
    if (hasKnownSize(Bytes) && leadsTo(Pointer, elementOf(*Bytes.Measured)))
      return IsKnown || (!Memory.IsUnset && !Memory.Taken.Owner);
    // A field may be the first of several that are taken together.
    return IsKnown && (Bytes.Variables > 0 || (!Memory.Taken.Owner && Bytes.unit() > Pointer.Size));
  }

  bool hasWrongSize(const SizedOperand &Memory) const {
    const GoType &Measured = *Bytes.Measured;
    const GoType &Element = elementOf(*Memory.Type);
    // A buffer of bytes may be meant to hold a pointer.
    if (leadsTo(Measured, Element))
      return Element.Size > 1 || Measured.Kind == GoKind::Slice;
    if (!IsKnown || Element.Size <= 1 || isRowOf(Measured, Element))
      return false;
    if (Bytes.Variables > 0)
      return !Memory.Taken.IsExact && !mayCountNumbers(Bytes, Element);
    // One value may be copied in part, or into a field and those after it.
    return Typed.size() > 1 && areAlike(*Typed.front()->Type, *Typed.back()->Type) &&
           !Memory.Taken.Owner && !holdsPart(Element, elementOf(Measured));
  }

  bool hasWrongNumber(const SizedOperand &Memory) const {
    const GoType &Element = elementOf(*Memory.Type);
    const auto IsWhole = [&](const SizedOperand *Other) {
      const GoType &Own = elementOf(*Other->Type);
      return Own.Size > 1 && mayBeSeveral(Bytes.unit(), Own);
    };
    if (Bytes.Variables != 1 || Element.Size <= 1 || Memory.Taken.IsExact ||
        llvm::any_of(Typed, IsWhole))
      return false;
    if (Bytes.Counted)
      return !hasSize(*Bytes.Counted, Bytes.unit());
    const std::optional<Numbers> Parts = numbersIn(Element);
    const bool AreBothSuch =
        Typed.size() > 1 && areAlike(*Typed.front()->Type, *Typed.back()->Type);
    return Bytes.unit() >= 4 && (AreBothSuch || !Parts || Bytes.unit() > Element.Size ||
                                 Bytes.unit() % Parts->Size != 0);
  }

  std::string describeFor(const SizedOperand &Memory) const {
    const GoType &Element = Count.LengthOf ? *Memory.Type : elementOf(*Memory.Type);
    const bool IsOfHeader = Bytes.Measured && Bytes.Measured->Kind == GoKind::Slice;
    const char *Harm = Bytes.unit() < Element.Size ? "it covers only a part of the memory"
                                                   : "it runs past the end of the memory";
    return "'" + Use.Function + "' is given " + describeUnit(Bytes) + " for " +
           (Bytes.Variables > 0 ? "each " : "") + describeElement(Element) +
           ": this is wrong here, since " +
           (IsOfHeader ? "that is the size of the slice's header" : Harm);
  }

  const SizedUse &Use;
  const SizedOperand &Count;
  const Amount &Bytes;
  bool IsKnown;
  SmallVector<const SizedOperand *, 2> Typed;
};

/// Multiplies two counts, such as fread's size and number of items.
SizedOperand productOf(const SizedOperand &One, const SizedOperand &Other) {
  const bool IsFirstVariable = One.Bytes.Variables > 0;
  SizedOperand Product = IsFirstVariable ? One : Other;
  const Amount &Factor = (IsFirstVariable ? Other : One).Bytes;
  Product.Bytes.Number *=
      Factor.Number * (Product.Bytes.Size > 0 ? std::max<uint64_t>(Factor.Size, 1) : 1);
  Product.Bytes.Variables += Factor.Variables;
  if (Product.Bytes.Size == 0)
    std::tie(Product.Bytes.Size, Product.Bytes.Measured) = std::pair(Factor.Size, Factor.Measured);
  if (Product.Bytes.Variables > 1)
    Product.LengthOf.reset();
  return Product;
}

std::string describeKnownCall(const SizedUse &Use, const KnownFunction &Known) {
  SmallVector<const SizedOperand *, 2> Memories;
  std::optional<SizedOperand> Count;
  for (const auto &[Index, Operand] : llvm::enumerate(Use.Operands)) {
    if (Known.has(Role::Freed, Index) && isAddressOfPointer(Operand) && !Operand.Taken.Owner)
      return describeExtraAddress(*Operand.Type, "is given to '" + Use.Function + "'");
    if (Known.has(Role::Bytes, Index))
      Memories.push_back(&Operand);
    else if (Known.has(Role::Count, Index) && Operand.Bytes.Number > 0 && !Operand.IsVoid)
      Count = Count ? productOf(*Count, Operand) : Operand;
  }
  std::string Message = Count ? CountJudge(Use, *Count, Memories, /*IsKnown=*/true).run() : "";
  // Freshly allocated memory takes the type of what is copied into it.
  if (Message.empty() && Known.OnStructs == Effect::CopiesBytes && Memories.size() == 2 &&
      Memories[1]->Type && Memories[0]->Bytes.Variables > 0 && Count &&
      Memories[0]->Bytes.unit() < Count->Bytes.unit())
    Message = describeAllocation(*Memories[0], *Memories[1]->Type);
  return Message;
}

/// In generic code the elements' size is unknown, but it is never the size of their slice's header.
std::string describeGenericCount(const SizedUse &Use) {
  const auto IsByHeader = [&](const SizedOperand &Count) {
    const GoType *Measured = Count.Bytes.Measured;
    return Count.LengthOf && !Use.Operands[*Count.LengthOf].Type && Measured &&
           Measured->Kind == GoKind::Slice && !Measured->Element->isKnown();
  };
  if (llvm::none_of(Use.Operands, IsByHeader))
    return "";
  return "'" + Use.Function +
         "' is given the size of a slice for each of its elements: this is wrong here, since that "
         "is "
         "the size of the slice's header";
}

/// Judges a call of an unknown function. An argument is taken to count bytes only if it has a
/// type's size in it, and only if there is exactly one `void *` that it can be for.
std::string describeOtherCall(const SizedUse &Use) {
  const auto Voids = llvm::make_filter_range(Use.Operands, std::mem_fn(&SizedOperand::IsVoid));
  if (!llvm::hasSingleElement(Voids))
    return "";
  const SizedOperand *Memory = &*Voids.begin();
  for (const SizedOperand &Count : Use.Operands) {
    const auto IsForOther = [&](const SizedOperand &Other) {
      return &Other != Memory && Other.Type && goesBySizeOf(Count.Bytes, *Other.Type);
    };
    if (!Count.Allocator.empty() || !hasKnownSize(Count.Bytes) ||
        llvm::any_of(Use.Operands, IsForOther))
      continue;
    if (std::string Message = CountJudge(Use, Count, Memory, /*IsKnown=*/false).run();
        !Message.empty())
      return Message;
  }
  return "";
}

} // namespace

std::string describeSizedUse(const SizedUse &Use) {
  if (Use.Result)
    return Use.Operands.size() > 1 ? describeStrides(Use)
                                   : describeAllocation(Use.Operands.front(), *Use.Result);
  if (std::string Message = describeGenericCount(Use); !Message.empty())
    return Message;
  // The scanner reports unsafe.Slice only for a slice of bytes, where it acts like C.GoBytes.
  const KnownFunction &Known = knownInC(Use.Function == "unsafe.Slice" ? "GoBytes" : Use.Function);
  return Known.hasAny(Role::Bytes | Role::Freed) ? describeKnownCall(Use, Known)
                                                 : describeOtherCall(Use);
}

} // namespace cgotidy
