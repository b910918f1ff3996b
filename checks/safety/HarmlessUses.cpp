#include "checks/safety/HarmlessUses.h"

#include "checks/facts/KnownFunctions.h"

namespace cgotidy {

using Level = Demand::Level;

bool mayContinue(const CType &Next, const CType &Word) {
  const auto IsLeadingAndLike = [&](const CMember &Member) {
    return Member.BitOffset == 0 && mayContinue(*Member.Type, Word);
  };
  return Next.isRecord()
             ? llvm::any_of(Next.Members, IsLeadingAndLike)
             : Next.Kind == CKind::Array || (Next.Kind == Word.Kind && Next.Size == Word.Size);
}

/// A run of several that ends its struct may go on in a struct that holds this one.
static bool endsRun(ArrayRef<CMember> Rest, size_t Count, uint64_t StructSize) {
  const uint64_t End = Rest[Count - 1].end();
  return Count == Rest.size()
             ? Count == 1 || End < StructSize
             : Rest[Count].offset() > End || !mayContinue(*Rest[Count].Type, *Rest[0].Type);
}

static bool isScalar(const GoType &Type) {
  return Type.isNumber() || Type.Kind == GoKind::Pointer || Type.Kind == GoKind::UnsafePointer;
}

static bool endsRun(ArrayRef<GoField> Rest, size_t Count, uint64_t StructSize) {
  const uint64_t End = Rest[Count - 1].end();
  if (Count == Rest.size())
    return Count == 1 || End < StructSize;
  const GoType &Next = *Rest[Count].Type;
  return Rest[Count].Offset > End ||
         (isScalar(Next) && (Next.Size != Rest[0].Type->Size || Next.Kind != Rest[0].Type->Kind));
}

MemberShape shapeOf(const Term &Value) {
  MemberShape Shape;
  if (Value.C) {
    const ArrayRef<CMember> Rest = ArrayRef(Value.C->Members).drop_front(Value.Member);
    const CMember &Own = Rest.front();
    Shape = {Own.offset(),
             Own.Size,
             Own.Align,
             Own.Type->withoutArrays().Size,
             Own.Type->Kind == CKind::Array,
             Own.Type->isRecord(),
             Own.Type->Kind == CKind::Pointer &&
                 (Own.Type->Element->isRecord() || Own.Type->Element->isIncomplete()),
             Rest.size() == 1 && Value.C->hasFlexibleTail(),
             Rest.size() == 1 && Own.end() == Value.C->Size,
             Rest.size() == 1};
    Shape.RunSize = Rest.take_while([&](const CMember &Next) { return Own.isLike(Next); }).size();
    Shape.MayBeOutParameter = Shape.RunSize > 0 && !Shape.IsRecord && !Shape.IsArray &&
                              Own.Size > 1 && endsRun(Rest, Shape.RunSize, Value.C->Size);
  } else {
    const ArrayRef<GoField> Rest = ArrayRef(Value.Go->Fields).drop_front(Value.Member);
    const GoType &Own = *Rest.front().Type;
    Shape = {Rest.front().Offset,
             Own.Size,
             Own.Align,
             Own.withoutArrays().Size,
             Own.Kind == GoKind::Array,
             Own.Kind == GoKind::Struct,
             Own.Kind == GoKind::Pointer && Own.Element && Own.Element->FromC &&
                 !Own.Element->isNumber() && !Own.Element->Element,
             Rest.size() == 1 && Own.Kind == GoKind::Array && Own.Length <= 1,
             Rest.size() == 1 && Rest.front().Offset + Own.Size == Value.Go->Size,
             Rest.size() == 1};
    Shape.RunSize = Rest.take_while([&](const GoField &Next) { return Next.Type == &Own; }).size();
    Shape.MayBeOutParameter =
        isScalar(Own) && Own.Size > 1 && endsRun(Rest, Shape.RunSize, Value.Go->Size);
  }
  Shape.RunSize = Shape.Size * (Shape.IsArray ? 1 : std::max<uint64_t>(Shape.RunSize, 1));
  return Shape;
}

Way boundsBeside(const Term &Value, const ValueStep &Call) {
  if (Value.What != Term::Kind::Address)
    return {};
  const MemberShape Member = shapeOf(Value);
  const auto [Next, Second] = Call.Numbers;
  const uint64_t Bytes = Next * (Call.How.is(Way::Retyped) ? 1 : Member.ElementSize);
  return Way()
      .with(Way::Bounded,
            Bytes == Member.Size || (Next == 0 && Second > 1 && Second == Member.Size))
      .with(Way::Overrun, !Member.IsTail && Bytes > Member.RunSize);
}

static std::string calleeIn(const TermUse &Use) {
  return Use.Place->Kind == CarrierKind::Ambient ? "a function pointer"
                                                 : "'" + Use.Place->Name + "'";
}

static bool hasRole(const TermUse &Use, unsigned Wanted) {
  return Use.Step.What == Form::Passed && knownFunctionOf(*Use.Place).has(Wanted, Use.Place->Slot);
}

static Demand goesOutOfSight(const TermUse &Use, StringRef What) {
  const bool IsToC =
      Use.Place->Kind != CarrierKind::ForeignGo || effectOf(*Use.Place) == Effect::Transfers;
  return {IsToC ? Level::DoubtInC : Level::Doubt,
          What.str() + " goes to " + calleeIn(Use) + " here, which is not read"};
}

static bool isDistance(const ValueStep &Step) {
  return Step.What == Form::Ranked && Step.Numbers[0] == 1;
}

/// For the address just past a struct, which may lead on, but not back into the struct.
static Demand demandOfEnd(Way How, const TermUse &Use, Counterparts Same) {
  if ((Use.Step.What == Form::Stepped && Use.Step.Numbers[1] == 1) || How.is(Way::Reduced) ||
      (isDistance(Use.Step) && Same == Counterparts::None))
    return {Level::Doubt, "code measures or steps back from its end here"};
  Demand Onward;
  if (Use.Step.What == Form::Viewed)
    Onward.SizeStep = Use.View->C ? Use.View->C->Align : Use.View->Go->Align;
  return Onward;
}

/// Whether the struct's size covers the first bytes of its flexible array, which lie in its
/// padding.
static bool coversStartOfTail(const CType *Struct) {
  return Struct && Struct->hasFlexibleTail() && Struct->Members.back().end() < Struct->Size;
}

static Demand demandOfNumber(const Term &Value, Way How, const TermUse &Use, Counterparts Same) {
  const Form What = Use.Step.What;
  const bool IsSize = Value.What == Term::Kind::Size;
  const std::string Subject = IsSize ? "its size" : "the offset of one of its members";
  Demand AgainstNumber{Level::Dependent,
                       "its size or a member's offset is held against a constant here"};
  const bool HasTail = Value.C ? Value.C->hasFlexibleTail() : false;
  // `sizeof(struct s) - 1` and the tail's offset are how a struct is measured without its tail.
  const bool IsWhole =
      !How.is(Way::Derived) && (IsSize ? HasTail || !How.is(Way::Reduced) : shapeOf(Value).IsTail);

  if (How.is(Way::Part))
    return demandOfEnd(How, Use, Same);
  if (How.is(Way::Pointer) && What != Form::Added)
    return {};
  if (What == Form::Printed ||
      (hasRole(Use, Role::Printed) &&
       (effectOf(*Use.Place) != Effect::Prints || Use.Place->Route != Output::Kept)))
    return {Level::Printed, Subject + " is printed"};
  if (What == Form::Tested)
    return IsSize && IsWhole ? Demand() : AgainstNumber;
  if (What == Form::Equated || What == Form::Ranked || What == Form::Divided) {
    // Comparing a term with its counterpart is harmless. `<` needs every term on the other side to
    // be one, since a table of offsets may be checked against C's table, but must not be sorted.
    if (!How.is(Way::Derived) &&
        Same >= (What == Form::Ranked ? Counterparts::All : Counterparts::Some))
      return Use.MayBeNumber && What == Form::Equated
                 ? Demand{Level::Doubt, Subject + " may be held against a constant here"}
                 : Demand();
    if (Use.Step.To == ValueGraph::PlainNumber || !Use.Others.empty())
      return AgainstNumber;
    return {Level::Doubt, Subject + " is held against another value here"};
  }
  if (hasRole(Use, Role::Count) && countsBytes(effectOf(*Use.Place)) && IsSize &&
      !How.is(Way::Summed) && !How.is(Way::Reduced) && coversStartOfTail(Value.C))
    return {Level::DoubtInC, "its size takes in the start of its flexible array here"};
  if (hasRole(Use, Role::Count) && effectOf(*Use.Place) != Effect::Transfers)
    return IsWhole ? Demand{Level::ForOwnMemory, "", IsSize && How.is(Way::Summed)}
                   : Demand{Level::Dependent, "a range of its members is used as one block here"};
  if (What == Form::Added || What == Form::Subtracted) {
    const bool StaysInMember = !IsSize && !How.is(Way::Derived) && !How.is(Way::Scaled) &&
                               !How.is(Way::Reduced) &&
                               (!How.is(Way::Summed) || shapeOf(Value).IsArray);
    if (!IsWhole && !StaysInMember)
      return {Level::Dependent, "code steps from one of its members to another here"};
    if (What == Form::Added)
      return {Level::ForOwnMemory};
    // Subtracting an offset is container_of. A first member must stay first, since code may rely on
    // a null pointer to it giving a null pointer to the struct.
    return {Level::Harmless, "the struct is reached from it here",
            !IsSize && shapeOf(Value).Offset == 0};
  }
  if (What == Form::Passed || What == Form::Copied)
    return goesOutOfSight(Use, Subject);
  if (How.is(Way::Reduced) && !IsWhole)
    return AgainstNumber;
  return {Level::Doubt, Subject + " is used here in a way that is not known to be harmless"};
}

namespace {

class MemberJudge {
public:
  MemberJudge(const ArrivedTerm &Arrived, const TermUse &Use, Counterparts Same)
      : Member(shapeOf(Arrived.Value)), How(Arrived.How), Use(Use), Same(Same) {}

  Demand judge() const {
    switch (Use.Step.What) {
    case Form::Printed:
      return {};
    case Form::Tested:
      return isMovedAsNumber() ? unknown() : Demand();
    case Form::Equated:
      // Once its type is dropped, a first member's address equals its struct's, so it is pinned.
      return isMovedAsNumber()
                 ? unknown()
                 : Demand{Level::Harmless, "its address is compared with another here",
                          Member.Offset == 0 && How.is(Way::Retyped)};
    case Form::Ranked:
      if (isDistance(Use.Step) && Same == Counterparts::None && !Use.Others.empty())
        return {Level::Doubt, "the distance between two of its members may be taken here"};
      return Member.IsArray || How.is(Way::Part) || How.is(Way::Bounded)
                 ? Demand()
                 : Demand{Level::Dependent, "its members' addresses are compared here"};
    case Form::Added:
      return How.is(Way::Pointer) ? (isMovedAsNumber() ? step(0) : Demand()) : unknown();
    case Form::Viewed:
      return view();
    case Form::Stepped:
      return step(Use.Step.Numbers[0]);
    case Form::Freed:
      return asWhole("the address of one of its members is freed here");
    case Form::Passed:
      return call();
    default:
      return unknown();
    }
  }

private:
  bool isMovedAsNumber() const {
    return How.is(Way::Summed) || How.is(Way::Reduced) || How.is(Way::Derived);
  }

  static Demand range() {
    return {Level::Dependent, "a range of its members is used as one block here"};
  }

  /// For a use that takes the member's address for the struct's. That is right only for the first
  /// member, which is pinned.
  Demand asWhole(const std::string &Why) const {
    return Member.Offset == 0 ? Demand{Level::Harmless, Why, true} : Demand{Level::Dependent, Why};
  }

  Demand unknown() const {
    return {
        Level::Doubt,
        "the address of one of its members is used here in a way that is not known to be harmless",
        Member.Offset == 0, true};
  }

  Demand view() const {
    const auto &[Kind, C, Go, Unused] = *Use.View;
    const uint64_t Size = C ? C->Size : Go->Size;
    const bool IsStruct = C ? C->isRecord() : Go->Kind == GoKind::Struct;
    // A very long array is how Go indexes memory of any length.
    const bool IsSequence = Go && Go->Kind == GoKind::Array && Member.IsArray && Go->Length >= 256;
    if (Size > Member.Size && !Member.IsTail && !IsSequence)
      return IsStruct && Member.Offset == 0 ? asWhole("it is reached by a cast here") : range();
    if ((C ? C->Align : Go->Align) > Member.Align && !How.is(Way::Part))
      return {Level::DoubtInC,
              "one of its members is read here as a type that needs more alignment than it has"};
    return {};
  }

  Demand step(uint64_t Bytes) const {
    Demand Leaves{Level::Dependent, "code steps from one of its members to another here"};
    if (How.is(Way::Overrun))
      return Leaves;
    if (How.is(Way::Part) || Member.IsTail)
      return {};
    // The number that fits the member may be the size of one among several.
    if (How.is(Way::Bounded))
      return {Level::Harmless, "", false, true};
    if (Member.IsArray)
      return Bytes > Member.Size ? Leaves : Demand();
    if (Bytes > 0 && Bytes < Member.Size)
      return {};
    if (Bytes == 0 && How.is(Way::OfFirstElement))
      return {Level::Doubt,
              "code may step from this member of one element to that of the next here"};
    if (!How.is(Way::Retyped) && Member.RunSize > std::max(Member.Size, Bytes))
      return {Level::Harmless, "", false, true};
    return Leaves;
  }

  Demand call() const {
    const Carrier &Slot = *Use.Place;
    const KnownFunction &Callee = knownFunctionOf(Slot);
    if (hasRole(Use, Role::Freed))
      return asWhole("the address of one of its members is freed here");
    if (hasRole(Use, Role::Bytes)) {
      uint64_t Bytes = 1;
      for (const auto &[Index, Number] : llvm::enumerate(Use.Step.Numbers))
        Bytes *= Callee.has(Role::Count, Slot.Slot + 1 + Index) &&
                         Slot.Slot + 1 + Index < Callee.Roles.size()
                     ? Number
                     : 1;
      if (Bytes > 0)
        return Bytes > Member.Size && !Member.IsTail ? range() : Demand();
      // Whatever the count is, it reaches no other member while this one stays at the end. A last
      // array may be meant to run on into room behind the struct.
      const Demand StaysLast{Level::Harmless,
                             "a count that is not its size goes with its address here", true};
      if (const Demand Onward = step(0); Onward.What == Level::Harmless)
        return Member.IsArray && Member.IsLast && !How.is(Way::Part) ? StaysLast : Onward;
      return Member.EndsStruct && !How.is(Way::Overrun) ? StaysLast : range();
    }
    // A lone character may start a string of the like members after it.
    Demand AsItsType{Level::Harmless, "", false, Member.Size == 1};
    if (hasRole(Use, Role::Printed))
      return AsItsType;
    if (hasRole(Use, Role::Several))
      return step(0);
    if (How.is(Way::Overrun) && How.is(Way::Retyped))
      return range();
    if (hasRole(Use, Role::Typed) && (Member.IsArray || !How.is(Way::Retyped)))
      return AsItsType;
    // A struct, a pointer to a struct or a string that is passed as its own type gives the callee
    // no reason to look at the neighbouring members.
    const bool IsOwnType =
        !How.is(Way::Retyped) && !How.is(Way::Overrun) &&
        (Member.IsRecord || Member.IsHandle || (Member.IsArray && Member.ElementSize == 1));
    // C's prototype says that the callee uses an out-parameter as its own type. It may still be
    // the start of an array, so its run of like members stays together.
    const bool IsOutParameter = Member.MayBeOutParameter && Slot.Kind != CarrierKind::ForeignGo &&
                                !How.is(Way::Retyped) && !How.is(Way::Overrun) &&
                                !How.is(Way::Strided);
    Demand Unseen = IsOwnType || IsOutParameter || How.is(Way::Bounded)
                        ? Demand{Level::Harmless, "its address goes to " + calleeIn(Use) + " here"}
                        : goesOutOfSight(Use, "the address of one of its members");
    Unseen.PinsMember = Member.Offset == 0 && !How.is(Way::Bounded);
    Unseen.JoinsRun =
        Unseen.What != Level::Harmless || Member.IsHandle || IsOutParameter || How.is(Way::Bounded);
    return Unseen;
  }

  const MemberShape Member;
  const Way How;
  const TermUse &Use;
  const Counterparts Same;
};

} // namespace

Demand demandOf(const ArrivedTerm &Arrived, const TermUse &Use, Counterparts Same) {
  return Arrived.Value.What == Term::Kind::Address
             ? MemberJudge(Arrived, Use, Same).judge()
             : demandOfNumber(Arrived.Value, Arrived.How, Use, Same);
}

} // namespace cgotidy
