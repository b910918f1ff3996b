#include "checks/pairing/FreshMemory.h"

#include "checks/facts/KnownFunctions.h"
#include "checks/pairing/OriginSets.h"
#include "checks/pairing/Referent.h"

namespace cgotidy {

namespace {

/// For each carrier, those next to it.
using Neighbours = std::vector<SmallVector<unsigned, 1>>;

std::vector<bool> reachedFrom(std::vector<unsigned> Stack, const Neighbours &Next) {
  std::vector<bool> IsReached(Next.size());
  while (!Stack.empty()) {
    const unsigned Node = Stack.back();
    Stack.pop_back();
    if (!IsReached[Node])
      llvm::append_range(Stack, Next[Node]);
    IsReached[Node] = true;
  }
  return IsReached;
}

bool isJoin(const AddressFlow &Step) {
  const Carrier *To = Step.To.carrier();
  return To && To->Kind == CarrierKind::Measured && To->Slot == JoinedSlot &&
         !Step.How.is(Way::Nested);
}

bool looksAtBytes(const AddressFlow &Step) {
  const Carrier *To = Step.To.carrier();
  return !To || isJoin(Step) ||
         (To->Kind != CarrierKind::Field && effectOf(*To) == Effect::Transfers);
}

bool outlivesCalls(const Carrier &Holder) {
  return Holder.Slot != ResultSlot && Holder.Call == EveryCall &&
         llvm::is_contained({CarrierKind::Field, CarrierKind::CVariable, CarrierKind::Stored,
                             CarrierKind::Ambient},
                            Holder.Kind);
}

/// The types go against the flow, from the casts and copies to the calls that the memory came from.
class MemoryTyper {
public:
  MemoryTyper(ArrayRef<LinkedFlow> Steps, const Frames &Calls) : Steps(Steps), Calls(Calls) {}

  std::vector<TypedMemory> run(std::vector<unsigned> Allocations, size_t CarrierCount) && {
    Neighbours Next(CarrierCount);
    for (const LinkedFlow &Step : Steps)
      if (Step.From && Step.To)
        Next[*Step.From].push_back(*Step.To);
    IsFresh = reachedFrom(std::move(Allocations), Next);
    IsOld = reachedFrom(carriersOfUsedMemory(), Next);
    std::vector<LinkedFlow> Arrivals;
    for (const LinkedFlow &Step : Steps) {
      if (!takesFresh(Step))
        continue;
      if (takesSharedResult(Step) && Step.To)
        Arrivals.push_back(Step);
      if (leadsBack(Step))
        followBack(Step);
    }
    addCopies();
    Back.solve();
    return typesAt(Arrivals);
  }

private:
  bool takesFresh(const LinkedFlow &Step) const { return Step.From && IsFresh[*Step.From]; }

  bool takesSharedResult(const LinkedFlow &Step) const {
    const Carrier &From = *Step.Flow->From.carrier();
    return (From.Slot == ResultSlot || From.IsGoResult) &&
           Calls.ownerOf(From, Step.InFrame, Step.In) == 0;
  }

  /// Each call of a function such as xmalloc gives other memory, so the types stop there. They go
  /// on into a getter, and into a function that fills the memory.
  bool leadsBack(const LinkedFlow &Step) const {
    return takesFresh(Step) && (!takesSharedResult(Step) || IsOld[*Step.From]);
  }

  /// The carriers that keep the memory, or from which it gets to code that looks at its bytes
  /// without being returned first.
  std::vector<unsigned> carriersOfUsedMemory() const {
    Neighbours Previous(IsFresh.size());
    std::vector<unsigned> Readers, Used;
    for (const LinkedFlow &Step : Steps) {
      if (!takesFresh(Step) || takesSharedResult(Step))
        continue;
      if (outlivesCalls(*Step.Flow->From.carrier()))
        Used.push_back(*Step.From);
      if (looksAtBytes(*Step.Flow))
        Readers.push_back(*Step.From);
      else if (Step.Flow->How.isEvidence())
        Previous[*Step.To].push_back(*Step.From);
    }
    for (const auto [Node, IsRead] : llvm::enumerate(reachedFrom(std::move(Readers), Previous)))
      if (IsRead)
        Used.push_back(Node);
    return Used;
  }

  unsigned nodeOf(unsigned Holder) {
    const auto [Entry, IsNew] = Nodes.try_emplace(Holder);
    return IsNew ? Entry->second = Back.addNode() : Entry->second;
  }

  unsigned numberOf(const LinkedFlow &Step) const { return &Step - Steps.data(); }

  void followBack(const LinkedFlow &Step) {
    if (const Pointee *To = Step.Flow->To.pointee()) {
      if (const Referent Type(*To); !Type.id().empty() && Type.Indirections == 0)
        Back.addOrigin(nodeOf(*Step.From),
                       {FirstCasts.try_emplace(Type.id(), numberOf(Step)).first->second, {}});
    } else if (Step.Flow->How.isEvidence() && !Step.Flow->How.is(Way::Nested)) {
      const unsigned Later = nodeOf(*Step.To);
      Back.addEdge(Later, nodeOf(*Step.From), {});
    }
  }

  /// The memory at each end of a copy has the types at the other.
  void addCopies() {
    std::map<std::tuple<Location, Linkage::Home, Frame>, SmallVector<const LinkedFlow *, 2>> Copies;
    for (const LinkedFlow &Step : Steps)
      if (isJoin(*Step.Flow))
        Copies[{Step.Flow->Where, Step.In, Step.InFrame}].push_back(&Step);
    for (const auto &Ends : llvm::make_second_range(Copies))
      for (const LinkedFlow *One : Ends)
        for (const LinkedFlow *Other : Ends)
          if (One != Other && leadsBack(*One))
            Back.addOrigin(nodeOf(*One->From), {numberOf(*Other), {}});
  }

  std::vector<TypedMemory> typesAt(ArrayRef<LinkedFlow> Arrivals) {
    // Memory that reaches this many types puts them all in doubt, which need not be found again.
    constexpr size_t ManyTypes = 8;
    llvm::DenseSet<const OriginSet *> Mixed;
    std::vector<TypedMemory> Found;
    for (const LinkedFlow &Step : Arrivals) {
      const OriginSet *Types = Nodes.contains(*Step.To) ? Back.at(nodeOf(*Step.To)).get() : nullptr;
      if (Types && (Types->arrivals().size() < ManyTypes || Mixed.insert(Types).second))
        for (const Arrival &Use : Types->arrivals())
          Found.push_back({Step, Steps[Use.Origin]});
    }
    return Found;
  }

  ArrayRef<LinkedFlow> Steps;
  const Frames &Calls;
  /// A bit for each carrier that an allocator's result can get into, and one for each that it can
  /// get into after it was kept or read.
  std::vector<bool> IsFresh, IsOld;
  OriginGraph Back;
  llvm::DenseMap<unsigned, unsigned> Nodes;
  StringMap<unsigned> FirstCasts;
};

} // namespace

std::vector<TypedMemory> typesOfFreshMemory(ArrayRef<LinkedFlow> Steps, size_t CarrierCount,
                                            const Frames &Calls) {
  std::vector<unsigned> Allocations;
  for (const LinkedFlow &Step : Steps)
    if (const Carrier *From = Step.Flow->From.carrier();
        From && Step.To && From->Kind == CarrierKind::CFunction && From->Slot == ResultSlot &&
        effectOf(*From) == Effect::Allocates)
      Allocations.push_back(*Step.From);
  if (Allocations.empty())
    return {};
  return MemoryTyper(Steps, Calls).run(std::move(Allocations), CarrierCount);
}

} // namespace cgotidy
