#include "checks/gosource/Steps.h"

#include "checks/facts/KnownFunctions.h"

namespace cgotidy {

void addDistance(Distance Added, FlowEnd &Address) {
  // The address of a field, or of what follows the struct, survives a reorder.
  if (Added.HasOffset || (Added.HasSize && !Added.IsProduct && !Address.Owner)) {
    Address = functionSlot("unsafe.Add", ResultSlot, CarrierScope::ForeignGo);
    return;
  }
  Address.IsShifted = Added.IsConstant && !Added.IsMeasured;
  Address.IsStepped = !Address.IsShifted;
  Address.IsStrided = !Added.IsMeasured;
}

void addStepsOf(const GoCallOfC &Call, std::vector<AddressFlow> &Into) {
  const auto Connect = [&](ArrayRef<FlowEnd> Sources, ArrayRef<FlowEnd> Destinations,
                           unsigned Offset) {
    const Location Where{Call.Where.File, Offset};
    for (const FlowEnd &To : Destinations)
      for (const FlowEnd &From : Sources)
        Into.push_back({From, To, Where, Call.IsActive, Call.IsUnused, {Where}});
  };
  // A number beside an address may be the size of what is there.
  const size_t Counts = countsBytes(effectOfC(Call.Function)) ? 1 : Call.Arguments.size();
  for (const GoCallOfC::Argument &Count : ArrayRef(Call.Arguments).take_back(Counts))
    for (const GoCallOfC::Argument &Address : Call.Arguments)
      if (Count.Number >= 2)
        Connect(Address.Sources, countedArgument(Call.Function, Count.Number), Count.Offset);

  if (Call.Arguments.size() == 3 && joinsArguments(effectOfC(Call.Function)))
    return Connect(Call.Arguments[1].Sources, Call.Arguments[0].Sources, Call.Where.Offset);
  for (const auto &[Index, Argument] : llvm::enumerate(Call.Arguments)) {
    const FlowEnd Slot = functionSlot(Call.Function, static_cast<int>(Index));
    Connect(Argument.Sources, Slot, Argument.Offset);
    if (Argument.IsOut)
      Connect(Slot, Argument.Sources, Argument.Offset);
  }
}

void addStepsThroughKeepers(std::vector<AddressFlow> &Flows) {
  StringSet<> Visited;
  std::vector<AddressFlow> Added;
  for (const AddressFlow &Step : Flows) {
    for (const FlowEnd *End : {&Step.From, &Step.To}) {
      const bool GoesIn = End == &Step.To;
      if (End->Scope != CarrierScope::ForeignGo || StringRef(End->Carrier).ends_with("#type") ||
          !Visited.insert((GoesIn ? "to " : "from ") + End->Carrier).second ||
          effectOf(*End) != Effect::Keeps)
        continue;
      FlowEnd Slot = functionSlot(End->Symbol, 0, CarrierScope::ForeignGo);
      Slot.Carrier = End->Carrier;
      FlowEnd Package;
      Package.Carrier = "package " + StringRef(End->Symbol).rsplit('.').first.str();
      Added.push_back({GoesIn ? Slot : Package, GoesIn ? Package : Slot, Step.Where, true});
    }
  }
  llvm::append_range(Flows, Added);
}

} // namespace cgotidy
