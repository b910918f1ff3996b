#include "checks/pairing/Frames.h"

#include "llvm/ADT/SetVector.h"

namespace cgotidy {

namespace {

/// These bound the steps that one call adds, with the calls inside it. The depth also ends
/// recursion.
constexpr unsigned MaxFrameDepth = 3;
constexpr size_t MaxFrameSteps = 200;

class FrameBuilder {
public:
  FrameBuilder(const TargetSnapshot &Snapshot, const Linkage &Symbols)
      : Snapshot(Snapshot), Symbols(Symbols) {}

  Frames run() && {
    for (const CompiledUnit &Unit : Snapshot.C.usableUnits())
      for (const Section &Code : Unit.Facts->Sections)
        addPiece({&Unit, &Code, Symbols.homeOf(Unit)});
    if (!Helpers.empty()) {
      findCalls();
      findCallsFromGo();
    }
    for (Piece &Next : Pieces)
      if (!Next.Of || Next.Of->IsCalledFromGo)
        addWithCallees(Next, 0);
    // What is left is called by nothing in its unit, or only by other such helpers. It joins a call
    // of the same function, since by itself it would seem to get counts that follow from no size.
    for (const bool IsCalled : {false, true})
      for (Piece &Next : Pieces)
        if (!Next.IsAdded && Next.Of->IsCalled == IsCalled)
          addWithCallees(Next, Next.Of->AnyFrame);
    return std::move(Found);
  }

private:
  struct Piece;
  struct Helper {
    SmallVector<Piece *, 1> Bodies;
    bool IsCalled = false;
    bool IsCalledFromGo = false;
    Frame AnyFrame = 0;
  };
  using Call = std::pair<Helper *, CallId>;
  struct Piece {
    FramedCode Code;
    Helper *Of = nullptr;
    llvm::SmallSetVector<Call, 2> Calls = {};
    /// The steps that a frame for it takes at each depth, or 0 until they are counted.
    std::array<size_t, MaxFrameDepth> Costs = {};
    bool IsAdded = false;
  };

  void addPiece(const FramedCode &Code) {
    Piece &Added = Pieces.emplace_back(Piece{Code});
    if (Code.Code->Helper.Name.empty())
      return;
    const LinkedSymbol &Function = Symbols.resolve(Code.Code->Helper, Code.Home);
    if (Function.HasSeveralBodies || Function.IsExportedByGo)
      return;
    Added.Of = &Helpers[Function.Named.Name][&Function];
    Added.Of->Bodies.push_back(&Added);
  }

  /// The helper that has this slot, or null.
  Helper *helperOf(const Carrier *Slot, Linkage::Home User) {
    if (!Slot || Slot->Kind != CarrierKind::CFunction || Slot->Call == OwnCall)
      return nullptr;
    const auto Namesakes = Helpers.find(Slot->Name);
    if (Namesakes == Helpers.end())
      return nullptr;
    const auto Own = Namesakes->second.find(&Symbols.resolve(Slot->symbol(), User));
    return Own == Namesakes->second.end() ? nullptr : &Own->second;
  }

  /// Takes any step that touches a helper's slot for a call, so that none leads to a missing body.
  void findCalls() {
    const CompiledUnit *Unit = nullptr;
    std::vector<Call> ByNode;
    for (Piece &Caller : Pieces) {
      const auto Add = [&](const Call &Made) {
        if (Made.first && Caller.Calls.insert(Made))
          Made.first->IsCalled = true;
      };
      if (std::exchange(Unit, Caller.Code.Unit) != Caller.Code.Unit) {
        ByNode.assign(Unit->Facts->Values.NodeCount, {});
        for (const auto &[Node, Place] : Unit->Facts->Values.Places)
          ByNode[Node] = {helperOf(&Place, Caller.Code.Home), Place.Call};
      }
      for (const AddressFlow &Step : Caller.Code.flows())
        for (const Carrier *Slot : {Step.From.carrier(), Step.To.carrier()})
          if (Slot)
            Add({helperOf(Slot, Caller.Code.Home), Slot->Call});
      for (const ValueStep &Step : Caller.Code.steps())
        for (const unsigned Node : {Step.From, Step.To})
          Add(ByNode[Node]);
    }
  }

  void findCallsFromGo() {
    const auto Add = [&](const Carrier *Slot) {
      if (Slot && Slot->Kind == CarrierKind::CFunction)
        if (const auto Namesakes = Helpers.find(Slot->Name); Namesakes != Helpers.end())
          for (Helper &Named : llvm::make_second_range(Namesakes->second))
            Named.IsCalledFromGo = true;
    };
    for (const AddressFlow &Step : Snapshot.Go.Flows) {
      Add(Step.From.carrier());
      Add(Step.To.carrier());
    }
    for (const ValueGraph &Own : Snapshot.Go.Values)
      for (const Carrier &Place : llvm::make_second_range(Own.Places))
        Add(&Place);
  }

  /// Each unit that includes a static function has its own body of it. Of several others, such as a
  /// weak one and its override, any may be the one that runs.
  static SmallVector<Piece *, 1> bodiesFor(const Call &Made, const Piece &Caller) {
    SmallVector<Piece *, 1> Near;
    llvm::copy_if(Made.first->Bodies, std::back_inserter(Near), [&](const Piece *Body) {
      return Body->Code.Unit == Caller.Code.Unit && Body->Code.Code->Helper.isStatic();
    });
    return Near.empty() ? Made.first->Bodies : Near;
  }

  /// The steps in a frame for the call, or 0 if the call gets none.
  static size_t costOf(const Call &Made, const Piece &Caller, unsigned Depth) {
    if (Made.second == EveryCall || Depth == MaxFrameDepth)
      return 0;
    size_t Sum = 0;
    for (Piece *Body : bodiesFor(Made, Caller)) {
      if (size_t &Cost = Body->Costs[Depth]; Cost == 0) {
        Cost = 1 + Body->Code.flows().size() + Body->Code.steps().size();
        for (const Call &Inner : Body->Calls)
          Cost += costOf(Inner, *Body, Depth + 1);
      }
      Sum += Body->Costs[Depth];
    }
    return Sum > MaxFrameSteps ? 0 : Sum;
  }

  void addWithCallees(Piece &First, Frame In) {
    add(First, In, In == 0 ? 0 : 1);
    while (!Shared.empty())
      add(*Shared.pop_back_val(), 0, 0);
  }

  void add(Piece &Next, Frame In, unsigned Depth) {
    if (!Added.insert({&Next, In}).second)
      return;
    Next.IsAdded = true;
    if (Next.Of)
      Next.Of->AnyFrame = In;
    Found.Code.emplace_back(Next.Code).In = In;
    for (const Call &Made : Next.Calls) {
      const std::tuple Key(In, Next.Code.Home, Made.second);
      if (costOf(Made, Next, Depth) == 0) {
        llvm::append_range(Shared, bodiesFor(Made, Next));
        continue;
      }
      const Frame Own = Found.ByCall.try_emplace(Key, Found.ByCall.size() + 1).first->second;
      for (Piece *Body : bodiesFor(Made, Next))
        add(*Body, Own, Depth + 1);
    }
  }

  const TargetSnapshot &Snapshot;
  const Linkage &Symbols;
  std::deque<Piece> Pieces;
  StringMap<std::map<const LinkedSymbol *, Helper>> Helpers;
  llvm::DenseSet<std::pair<const Piece *, Frame>> Added;
  /// The bodies that frame 0 is found to need, until they are added.
  SmallVector<Piece *> Shared;
  Frames Found;
};

} // namespace

Frames framesOf(const TargetSnapshot &Snapshot, const Linkage &Symbols) {
  return FrameBuilder(Snapshot, Symbols).run();
}

} // namespace cgotidy
