// The question that the order solver answers, and how it ranks the answers.
#pragma once

#include "checks/layout/CLayout.h"

namespace cgotidy {

/// The struct as one target lays it out.
struct Shape {
  const CType *Struct = nullptr;
  /// For each member, the pointer bytes that Go sees in it.
  std::vector<uint64_t> PointerBytes;
};

/// Adjacent members that move as one.
struct Block {
  unsigned First = 0;
  unsigned Count = 1;
  bool IsPinned = false;
  /// Which of the groups between blank lines the block is in, counted from 0.
  unsigned Group = 0;
};

/// One shape with some of its members placed.
struct PartialLayout {
  explicit PartialLayout(const Shape &Layout) : Cursor(*Layout.Struct) {}

  void place(const Shape &Layout, unsigned Member) {
    const uint64_t Offset = Cursor.place(Layout.Struct->Members[Member]) / 8;
    if (Layout.PointerBytes[Member] > 0)
      PointerBytes = Offset + Layout.PointerBytes[Member];
  }

  MemberCursor Cursor;
  uint64_t PointerBytes = 0;
};

enum class Verdict : uint8_t {
  Good,
  /// Allowed, but a Good order of the same cost is better.
  Risky,
  Rejected,
};

struct OrderProblem {
  std::vector<Shape> Shapes;
  /// Between them, the blocks hold every member, in the original order.
  std::vector<Block> Blocks;
  /// Says whether an order of members is allowed. It is never asked about the original order.
  std::function<Verdict(const Order &)> Judge;

  Order membersOf(const Order &BlockOrder) const;
  unsigned seamsIn(const Order &BlockOrder) const;
};

struct Cost {
  uint64_t Size = 0;
  uint64_t PointerBytes = 0;

  Cost &operator+=(const Cost &Other) {
    Size += Other.Size;
    PointerBytes += Other.PointerBytes;
    return *this;
  }
  bool operator<(const Cost &Other) const {
    return std::tie(Size, PointerBytes) < std::tie(Other.Size, Other.PointerBytes);
  }
  bool operator==(const Cost &Other) const { return !(*this < Other) && !(Other < *this); }
};

Cost costOf(const Shape &Layout, const Order &Members);

/// The fewest items that have to be lifted out and put back to reach an order.
unsigned movesTo(const Order &Items);

/// An order of blocks, with the measures by which orders are compared. The lesser order is better.
struct RankedOrder {
  Cost Total; // Summed over the shapes.
  Verdict Judged = Verdict::Good;
  unsigned Moves = 0;
  Order Blocks;
  /// How many neighbouring blocks are from different groups. Fewer keeps the groups more together.
  unsigned Seams = 0;

  bool operator<(const RankedOrder &Other) const {
    return std::tie(Total, Judged, Moves, Seams, Blocks) <
           std::tie(Other.Total, Other.Judged, Other.Moves, Other.Seams, Other.Blocks);
  }
};

/// Makes the order the best one, unless it ranks below that, is worse than the original on some
/// shape, or is rejected by the judge. Returns whether it did.
bool challenge(RankedOrder &Best, const OrderProblem &Problem, const Order &BlockOrder);

/// Quick guesses at a good order, for the search to improve on. Each keeps every pinned block in
/// its place.
std::vector<Order> greedyOrders(const OrderProblem &Problem);

} // namespace cgotidy
