#include "checks/layout/OrderProblem.h"

#include "llvm/Support/MathExtras.h"

namespace cgotidy {

Order OrderProblem::membersOf(const Order &BlockOrder) const {
  Order Members;
  for (const unsigned Index : BlockOrder)
    for (unsigned Step = 0; Step < Blocks[Index].Count; ++Step)
      Members.push_back(Blocks[Index].First + Step);
  return Members;
}

unsigned OrderProblem::seamsIn(const Order &BlockOrder) const {
  unsigned Seams = 0;
  for (size_t Place = 1; Place < BlockOrder.size(); ++Place)
    Seams += Blocks[BlockOrder[Place]].Group != Blocks[BlockOrder[Place - 1]].Group ? 1 : 0;
  return Seams;
}

Cost costOf(const Shape &Layout, const Order &Members) {
  PartialLayout Placed(Layout);
  for (const unsigned Index : Members)
    Placed.place(Layout, Index);
  return {llvm::alignTo(Placed.Cursor.usedBytes(), Layout.Struct->Align), Placed.PointerBytes};
}

unsigned movesTo(const Order &Items) {
  // The items that need not move are a longest increasing subsequence.
  Order Tails;
  for (const unsigned Item : Items) {
    const auto Slot = llvm::lower_bound(Tails, Item);
    if (Slot == Tails.end())
      Tails.push_back(Item);
    else
      *Slot = Item;
  }
  return Items.size() - Tails.size();
}

bool challenge(RankedOrder &Best, const OrderProblem &Problem, const Order &BlockOrder) {
  const Order Members = Problem.membersOf(BlockOrder);
  const Order Original = originalOrder(Members.size());
  RankedOrder Ranked{
      {}, Verdict::Good, movesTo(BlockOrder), BlockOrder, Problem.seamsIn(BlockOrder)};
  for (const Shape &Layout : Problem.Shapes) {
    const Cost New = costOf(Layout, Members);
    if (costOf(Layout, Original) < New)
      return false;
    Ranked.Total += New;
  }
  // The judge is slow, and can only lower the rank.
  if (!(Best < Ranked) && Ranked.Moves > 0 && Problem.Judge)
    Ranked.Judged = Problem.Judge(Members);
  if (Best < Ranked || Ranked.Judged == Verdict::Rejected)
    return false;
  Best = std::move(Ranked);
  return true;
}

} // namespace cgotidy
