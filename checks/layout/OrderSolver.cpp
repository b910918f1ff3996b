#include "checks/layout/OrderSolver.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

namespace cgotidy {
namespace {

using BlockSet = uint64_t;
constexpr size_t MaxSearchedBlocks = 63;
/// Up to this many blocks the search is never cut short.
constexpr size_t AlwaysExactBlocks = 8;
constexpr uint64_t StepBudget = 400'000;
/// Asking the judge takes about as long as this many steps.
constexpr uint64_t StepsPerVerdict = 200;

constexpr BlockSet only(unsigned Index) { return BlockSet(1) << Index; }
unsigned lowest(BlockSet Blocks) { return llvm::countr_zero(Blocks); }

/// The room that a block needs on one shape, wherever it is put.
struct Demand {
  uint64_t Bits = 0;
  uint64_t PointerAlign = 0; // Zero without pointers.
  uint64_t ScalarTail = 0;
};

/// One for each shape.
using PartialLayouts = SmallVector<PartialLayout, 2>;

/// Branch and bound, deepened one move at a time. Blocks are tried in their
/// original order, so the first order found at a cost wins every tie.
class Search {
public:
  Search(const OrderProblem &Problem, RankedOrder Bound)
      : Problem(Problem), Count(Problem.Blocks.size()), Best(std::move(Bound)) {
    for (unsigned Index = 0; Index < Count; ++Index) {
      Pinned |= Problem.Blocks[Index].IsPinned ? only(Index) : 0;
      for (const Shape &Layout : Problem.Shapes)
        Demands.push_back(demandOf(Problem.Blocks[Index], Layout));
    }
  }

  SolvedOrder run() {
    PartialLayouts Start(Problem.Shapes.begin(), Problem.Shapes.end());
    BlockSet Left = only(Count) - 1;
    BlockSet Tails = 0;
    for (unsigned Index = 0; Index < Count && (Pinned & only(Index)); ++Index) {
      place(Index, Start);
      Prefix.push_back(Index);
      Left ^= only(Index);
      Tails |= only(Index);
    }
    Floor = lowerBound(Start, Left);
    FloorSeams = Problem.seamsIn(originalOrder(Count));

    for (Moves = 1; Moves < Count && canImproveOn(Floor, FloorSeams) && !isOutOfSteps(); ++Moves) {
      DeadEnds.clear();
      extend(Start, Left, Tails);
    }
    return {Problem.membersOf(Best.Blocks), !isOutOfSteps()};
  }

private:
  static Demand demandOf(const Block &Members, const Shape &Layout) {
    Demand Needs;
    for (unsigned Index = Members.First; Index < Members.First + Members.Count; ++Index) {
      const CMember &Member = Layout.Struct->Members[Index];
      const uint64_t Bits = Member.BitWidth.value_or(Member.Size * 8);
      Needs.Bits += Bits;
      Needs.ScalarTail += (Bits + 7) / 8;
      if (Layout.PointerBytes[Index] > 0) {
        Needs.PointerAlign = Layout.Struct->Members[Members.First].BitWidth
                                 ? 1
                                 : Layout.Struct->Members[Members.First].Align;
        Needs.ScalarTail = Member.Size - std::min(Member.Size, Layout.PointerBytes[Index]);
      }
    }
    return Needs;
  }

  bool isOutOfSteps() const { return Count > AlwaysExactBlocks && Steps > StepBudget; }

  /// Whether an order of this cost, with the current number of moves, could
  /// outrank the best one.
  bool canImproveOn(const Cost &Bound, unsigned Seams) const {
    if (!(Bound == Best.Total))
      return Bound < Best.Total;
    return Best.Judged != Verdict::Good || Moves < Best.Moves ||
           (Moves == Best.Moves && Seams < Best.Seams + (IsBestFromSearch ? 0 : 1));
  }

  /// A lower bound on the seams of any order that starts with the prefix: the prefix's own, and one
  /// for each other group that is still to come.
  unsigned fewestSeams(BlockSet Left) const {
    unsigned Seams = Problem.seamsIn(Prefix);
    std::optional<unsigned> Counted;
    for (BlockSet Rest = Problem.Blocks.back().Group > 0 ? Left : 0; Rest != 0; Rest &= Rest - 1) {
      const unsigned Group = Problem.Blocks[lowest(Rest)].Group;
      if (std::exchange(Counted, Group) != Group && Group != Problem.Blocks[Prefix.back()].Group)
        ++Seams;
    }
    return Seams;
  }

  void place(unsigned Index, PartialLayouts &States) const {
    const Block &Members = Problem.Blocks[Index];
    for (size_t Which = 0; Which < States.size(); ++Which)
      for (unsigned Member = Members.First; Member < Members.First + Members.Count; ++Member)
        States[Which].place(Problem.Shapes[Which], Member);
  }

  /// The cost if all that is left went in with no padding, pointers first.
  Cost lowerBound(const PartialLayouts &States, BlockSet Left) const {
    Cost Total;
    for (size_t Which = 0; Which < States.size(); ++Which) {
      const MemberCursor &Cursor = States[Which].Cursor;
      uint64_t Bits = Cursor.usedBits();
      uint64_t PointerBits = 0;
      uint64_t PointerAlign = UINT64_MAX;
      uint64_t LongestTail = 0;
      for (BlockSet Rest = Left; Rest != 0; Rest &= Rest - 1) {
        const Demand &Needs = Demands[lowest(Rest) * States.size() + Which];
        Bits += Needs.Bits;
        if (Needs.PointerAlign == 0)
          continue;
        PointerBits += Needs.Bits;
        PointerAlign = std::min(PointerAlign, Needs.PointerAlign);
        LongestTail = std::max(LongestTail, Needs.ScalarTail);
      }
      const uint64_t Bytes = std::max((Bits + 7) / 8, Cursor.usedBytes());
      Total.Size += llvm::alignTo(Bytes, Problem.Shapes[Which].Struct->Align);
      Total.PointerBytes += PointerBits == 0 ? States[Which].PointerBytes
                                             : llvm::alignTo(Cursor.usedBits() / 8, PointerAlign) +
                                                   PointerBits / 8 - LongestTail;
    }
    return Total;
  }

  /// A hash of all that decides how a prefix can be completed, so that prefixes with the same key
  /// share their dead ends. Returns nothing if the prefix has used too many moves.
  ///
  /// Tails holds, for each length, the lowest block that ends a run of that many blocks in their
  /// original order.
  std::optional<uint64_t> keyOf(const PartialLayouts &States, BlockSet Left, BlockSet Tails) const {
    SmallVector<uint64_t, 16> Key;
    const auto Consider = [&](uint64_t Staying, uint64_t CanFollow) {
      if (Staying + CanFollow + Moves < Count)
        return;
      if (!Key.empty() && (Key.back() & 0xff) == CanFollow)
        Key.pop_back();
      Key.push_back(Staying << 8 | CanFollow);
    };
    uint64_t Staying = 0;
    Consider(Staying, llvm::popcount(Left));
    for (BlockSet Rest = Tails; Rest != 0; Rest &= Rest - 1)
      Consider(++Staying, llvm::popcount(Left >> lowest(Rest)));
    if (Key.empty())
      return std::nullopt;

    Key.append({Left, Problem.seamsIn(Prefix), Problem.Blocks[Prefix.back()].Group});
    for (const PartialLayout &State : States)
      Key.append({State.Cursor.state(), State.PointerBytes});
    // The shift keeps clear of the two values that DenseSet reserves.
    return llvm::xxh3_64bits(
               {reinterpret_cast<const uint8_t *>(Key.data()), Key.size_in_bytes()}) >>
           1;
  }

  void finish() {
    // An order with fewer moves was ranked in an earlier round.
    if (movesTo(Prefix) != Moves)
      return;
    Steps += StepsPerVerdict;
    IsBestFromSearch |= challenge(Best, Problem, Prefix);
  }

  /// Returns whether a whole order was reached. The judge may tell two prefixes with the same key
  /// apart, but it sees only whole orders. So a key is a dead end only if no order was reached from
  /// it.
  bool extend(const PartialLayouts &States, BlockSet Left, BlockSet Tails) {
    if (Left == 0) {
      finish();
      return true;
    }
    const BlockSet Here = only(Prefix.size());
    bool Reached = false;
    for (BlockSet Rest = (Pinned & Here) ? Here : Left & ~Pinned;
         Rest != 0 && canImproveOn(Floor, FloorSeams) && !isOutOfSteps(); Rest &= Rest - 1) {
      ++Steps;
      const unsigned Index = lowest(Rest);
      const BlockSet Higher = Tails >> Index << Index;
      const BlockSet NextTails = (Tails ^ (Higher & -Higher)) | only(Index);
      const BlockSet NextLeft = Left ^ only(Index);
      PartialLayouts Next = States;
      place(Index, Next);
      Prefix.push_back(Index);
      if (const std::optional<uint64_t> Key = keyOf(Next, NextLeft, NextTails);
          Key && !DeadEnds.contains(*Key) &&
          canImproveOn(lowerBound(Next, NextLeft), fewestSeams(NextLeft))) {
        if (extend(Next, NextLeft, NextTails))
          Reached = true;
        else
          DeadEnds.insert(*Key);
      }
      Prefix.pop_back();
    }
    return Reached;
  }

  const OrderProblem &Problem;
  const unsigned Count;
  BlockSet Pinned = 0;
  std::vector<Demand> Demands; // By block, then by shape.
  Cost Floor;
  unsigned FloorSeams = 0;

  RankedOrder Best;
  bool IsBestFromSearch = false;
  unsigned Moves = 0;
  uint64_t Steps = 0;
  Order Prefix;
  llvm::DenseSet<uint64_t> DeadEnds;
};

Cost totalCost(const OrderProblem &Problem, const Order &Members) {
  Cost Total;
  for (const Shape &Layout : Problem.Shapes)
    Total += costOf(Layout, Members);
  return Total;
}

} // namespace

SolvedOrder bestOrder(const OrderProblem &Problem) {
  const Order AsWritten = originalOrder(Problem.Blocks.size());
  const Cost Now = totalCost(Problem, Problem.membersOf(AsWritten));
  RankedOrder Best{Now, Verdict::Good, 0, AsWritten, Problem.seamsIn(AsWritten)};
  std::vector<Order> Guesses = greedyOrders(Problem);
  // The likeliest winners go first, so that the others need no verdict.
  llvm::sort(Guesses, [](const Order &A, const Order &B) { return movesTo(A) < movesTo(B); });
  for (const Order &Candidate : Guesses)
    if (totalCost(Problem, Problem.membersOf(Candidate)) < Now)
      challenge(Best, Problem, Candidate);
  if (Problem.Blocks.size() > MaxSearchedBlocks)
    return {Problem.membersOf(Best.Blocks), false};
  return Search(Problem, std::move(Best)).run();
}

} // namespace cgotidy
