#include "checks/pairing/FreshMemory.h"

#include "checks/facts/KnownFunctions.h"
#include "checks/pairing/OriginSets.h"
#include "checks/pairing/Referent.h"

namespace cgotidy {

static bool isAllocation(const LinkedFlow &Step) {
  const Carrier *From = Step.Flow->From.carrier();
  return From && Step.To && From->Kind == CarrierKind::CFunction && From->Slot == ResultSlot &&
         effectOf(*From) == Effect::Allocates;
}

/// A bit for each carrier that an allocator's result can get into.
static std::vector<bool> carriersOfFreshMemory(ArrayRef<LinkedFlow> Steps, size_t CarrierCount) {
  std::vector<unsigned> Stack;
  for (const LinkedFlow &Step : llvm::make_filter_range(Steps, isAllocation))
    Stack.push_back(*Step.From);
  std::vector<SmallVector<unsigned, 1>> Next(Stack.empty() ? 0 : CarrierCount);
  for (const LinkedFlow &Step : Stack.empty() ? ArrayRef<LinkedFlow>() : Steps)
    if (Step.From && Step.To)
      Next[*Step.From].push_back(*Step.To);
  std::vector<bool> IsFresh(CarrierCount);
  while (!Stack.empty()) {
    const unsigned Node = Stack.back();
    Stack.pop_back();
    IsFresh[Node] = true;
    llvm::append_range(Stack, std::exchange(Next[Node], {}));
  }
  return IsFresh;
}

std::vector<TypedMemory> typesOfFreshMemory(ArrayRef<LinkedFlow> Steps, size_t CarrierCount,
                                            const Frames &Calls) {
  const std::vector<bool> IsFresh = carriersOfFreshMemory(Steps, CarrierCount);
  // The types go against the flow, from the casts. They stop at a result that all callers share,
  // since each call of a function such as xmalloc gives other memory.
  OriginGraph Back;
  llvm::DenseMap<unsigned, unsigned> Nodes;
  const auto NodeOf = [&](unsigned Holder) {
    const auto [Entry, IsNew] = Nodes.try_emplace(Holder);
    return IsNew ? Entry->second = Back.addNode() : Entry->second;
  };
  std::vector<LinkedFlow> Arrivals;
  StringMap<unsigned> FirstCasts;
  for (const auto &[Number, Step] : llvm::enumerate(Steps)) {
    if (!Step.From || !IsFresh[*Step.From])
      continue;
    const Carrier &From = *Step.Flow->From.carrier();
    if ((From.Slot == ResultSlot || From.IsGoResult) &&
        Calls.ownerOf(From, Step.InFrame, Step.In) == 0) {
      if (Step.To)
        Arrivals.push_back(Step);
    } else if (const Pointee *To = Step.Flow->To.pointee()) {
      if (const Referent Type(*To); !Type.id().empty() && Type.Indirections == 0)
        Back.addOrigin(NodeOf(*Step.From),
                       {FirstCasts.try_emplace(Type.id(), Number).first->second, {}});
    } else if (Step.Flow->How.isEvidence() && !Step.Flow->How.is(Way::Nested)) {
      const unsigned Later = NodeOf(*Step.To);
      Back.addEdge(Later, NodeOf(*Step.From), {});
    }
  }
  Back.solve();

  // Memory that reaches this many types puts them all in doubt, which need not be found again.
  constexpr size_t ManyTypes = 8;
  llvm::DenseSet<const OriginSet *> Mixed;
  std::vector<TypedMemory> Found;
  for (const LinkedFlow &Step : Arrivals) {
    const OriginSet *Types = Nodes.contains(*Step.To) ? Back.at(NodeOf(*Step.To)).get() : nullptr;
    if (Types && (Types->arrivals().size() < ManyTypes || Mixed.insert(Types).second))
      for (const Arrival &Cast : Types->arrivals())
        Found.push_back({Step, Steps[Cast.Origin].Flow});
  }
  return Found;
}

} // namespace cgotidy
