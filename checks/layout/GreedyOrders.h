// Good orders found without searching. They bound the search, and stand in
// for it on a struct too large to search.
#pragma once

#include "checks/layout/OrderProblem.h"

namespace cgotidy {

/// Orders of blocks that keep every pinned block in its place.
std::vector<Order> greedyOrders(const OrderProblem &Problem);

} // namespace cgotidy
