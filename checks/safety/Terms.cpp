#include "checks/safety/Terms.h"

#include "checks/pairing/OriginSets.h"

namespace cgotidy {

namespace {

class TermLink {
public:
  TermLink(const Linkage &Symbols, const Frames &Calls, function_ref<bool(const Term &)> IsWanted)
      : Symbols(Symbols), Calls(Calls), IsWanted(IsWanted) {}

  void add(const ValueGraph &Own, ArrayRef<ValueStep> Added, Linkage::Home Home, Frame In) {
    const auto [Entry, IsNew] = Parts.try_emplace({&Own, Home});
    std::vector<OwnNode> &Part = Entry->second;
    if (IsNew)
      Part = nodesOf(Own);
    const auto NumberOf = [&](unsigned Index) {
      OwnNode &Known = Part[Index];
      const Frame Owner = Known.Place     ? Calls.ownerOf(*Known.Place, In, Home)
                          : Known.IsLocal ? In
                                          : 0;
      std::optional<unsigned> &Number = Owner == 0 ? Known.Number : InFrames[{&Known, Owner}];
      if (!Number)
        Number = Known.Place ? nodeOf(*Known.Place, Home, Owner) : addNode({});
      return *Number;
    };
    for (const ValueStep &Step : Added) {
      Steps.push_back({Step, Own, In, NumberOf(Step.From), NumberOf(Step.To)});
      if (Node &From = Nodes[Steps.back().From];
          From.Place && From.Place->Kind == CarrierKind::Ambient)
        From.IsRead = true;
    }
  }

  void run(function_ref<Way(const Term &, const ValueStep &)> OnPassing,
           function_ref<void(const TermUse &)> Visit) {
    const auto WayOf = [&](const ValueStep &Step, unsigned From) {
      const Term *Value = Step.What == Form::Passed ? Nodes[From].Value : nullptr;
      return Value ? Step.How.then(OnPassing(*Value, Step)) : Step.How;
    };
    for (const auto &[Step, Own, In, From, To] : Steps)
      if (leadsOn(Step, Nodes[To]))
        Graph.addEdge(
            From, To,
            WayOf(Step, From).with(Way::Far, Step.What == Form::Passed || isShared(Nodes[To])));
    Graph.solve();
    const std::vector<bool> HasNumber = nodesWithNumbers();
    for (const auto &[Step, Own, In, From, To] : Steps) {
      const Node &Target = Nodes[To];
      if (!Graph.at(From) ||
          (leadsOn(Step, Target) && !(Target.Place && Target.Place->Kind == CarrierKind::Field)))
        continue;
      TermUse Use{Step,         Own.placeOf(Step), In, termsAt(From, WayOf(Step, From)),
                  Target.Place, Target.Value};
      Use.MayBeNumber = Step.How.Traits == 0 && HasNumber[From];
      if (llvm::is_contained({Form::Equated, Form::Ranked, Form::Divided}, Step.What)) {
        Use.Others = termsAt(To, {});
        Use.MayBeNumber |= HasNumber[To];
      }
      Visit(Use);
    }
  }

private:
  struct Node {
    const Carrier *Place = nullptr;
    /// Whether the code that takes values from this node is read.
    bool IsRead = true;
    const Term *Value = nullptr;
  };
  /// A node of one unit's or package's graph, and its number in frame 0 once it has one.
  struct OwnNode {
    const Carrier *Place = nullptr;
    bool IsLocal = true;
    std::optional<unsigned> Number = std::nullopt;
  };
  struct LinkedStep {
    const ValueStep &Step;
    const ValueGraph &Own;
    Frame In;
    unsigned From, To;
  };

  std::vector<OwnNode> nodesOf(const ValueGraph &Own) {
    std::vector<OwnNode> All(Own.NodeCount);
    for (const auto &[Index, Place] : Own.Places)
      All[Index].Place = &Place;
    for (const auto &[Index, Value] : Own.Terms) {
      const unsigned Number = addNode({nullptr, true, &Value});
      All[Index] = {nullptr, false, Number};
      if (IsWanted(Value))
        Graph.addOrigin(Number, {Number, {}});
    }
    return All;
  }

  static bool leadsOn(const ValueStep &Step, const Node &To) {
    return (Step.What == Form::Copied || Step.What == Form::Passed) && To.IsRead;
  }

  /// Whether unrelated values may meet in the node, so that a way through it is uncertain.
  static bool isShared(const Node &To) {
    return To.Place &&
           llvm::is_contained({CarrierKind::Field, CarrierKind::CFunction, CarrierKind::Ambient},
                              To.Place->Kind);
  }

  /// Which nodes may hold a number that is no term.
  std::vector<bool> nodesWithNumbers() const {
    std::vector<SmallVector<unsigned, 1>> Copies(Nodes.size());
    std::vector<unsigned> Stack;
    for (const LinkedStep &Next : Steps)
      if (Next.Step.copiesAsItIs())
        Copies[Next.From].push_back(Next.To);
    // A C constant or a term that is not wanted may well be another struct's size.
    for (const auto &[Number, Own] : llvm::enumerate(Nodes))
      if (!Graph.at(Number) && !Own.Value &&
          !(Own.Place && Own.Place->Kind == CarrierKind::CConstant))
        Stack.push_back(Number);
    std::vector<bool> HasNumber(Nodes.size());
    while (!Stack.empty()) {
      const unsigned Next = Stack.back();
      Stack.pop_back();
      HasNumber[Next] = true;
      llvm::append_range(Stack, std::exchange(Copies[Next], {}));
    }
    return HasNumber;
  }

  unsigned addNode(Node Added) {
    Nodes.push_back(Added);
    return Graph.addNode();
  }

  unsigned nodeOf(const Carrier &Place, Linkage::Home In, Frame Owner) {
    const LinkedSymbol *Symbol = Place.isSymbol() ? &Symbols.resolve(Place.symbol(), In) : nullptr;
    const unsigned Scope = Place.Kind == CarrierKind::CConstant ? In : Symbols.programOf(In);
    const auto [Entry, IsNew] = ByPlace.try_emplace({Place.key(), Scope, Owner, Symbol});
    // A C function's result, or a pool of results, is taken only by callers, which are read.
    const bool IsRead = Place.Kind != CarrierKind::ForeignGo &&
                        (Place.Slot == ResultSlot ||
                         (Symbol ? Symbol->hasBody() : Place.Kind != CarrierKind::Ambient));
    return IsNew ? Entry->second = addNode({&Place, IsRead}) : Entry->second;
  }

  std::vector<ArrivedTerm> termsAt(unsigned Number, Way How) const {
    std::vector<ArrivedTerm> Terms;
    if (const OriginSet::Shared &Set = Graph.at(Number))
      for (const Arrival &Next : Set->arrivals())
        Terms.push_back({*Nodes[Next.Origin].Value, Next.How.then(How)});
    return Terms;
  }

  const Linkage &Symbols;
  const Frames &Calls;
  function_ref<bool(const Term &)> IsWanted;
  OriginGraph Graph;
  std::vector<Node> Nodes;
  std::vector<LinkedStep> Steps;
  std::map<std::pair<const ValueGraph *, Linkage::Home>, std::vector<OwnNode>> Parts;
  llvm::DenseMap<std::pair<const OwnNode *, Frame>, std::optional<unsigned>> InFrames;
  llvm::DenseMap<std::tuple<Carrier::Key, unsigned, Frame, const LinkedSymbol *>, unsigned> ByPlace;
};

} // namespace

void forEachTermUse(const TargetSnapshot &Snapshot, const Linkage &Symbols, const Frames &Calls,
                    function_ref<bool(const Term &)> IsWanted,
                    function_ref<Way(const Term &, const ValueStep &)> OnPassing,
                    function_ref<void(const TermUse &)> Visit) {
  const auto HasWanted = [&](const ValueGraph &Own) {
    return llvm::any_of(llvm::make_second_range(Own.Terms), IsWanted);
  };
  if (llvm::none_of(Snapshot.Go.Values, HasWanted) &&
      llvm::none_of(Snapshot.C.usableUnits(),
                    [&](const CompiledUnit &Unit) { return HasWanted(Unit.Facts->Values); }))
    return;
  TermLink Link(Symbols, Calls, IsWanted);
  for (const ValueGraph &Own : Snapshot.Go.Values)
    Link.add(Own, Own.Steps, Symbols.homeOf(Own.Files.front()), 0);
  for (const FramedCode &Code : Calls.Code)
    Link.add(Code.Unit->Facts->Values, Code.steps(), Code.Home, Code.In);
  Link.run(OnPassing, Visit);
}

} // namespace cgotidy
