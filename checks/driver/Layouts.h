// Turns shared structs into the plain data that front ends show.
#pragma once

#include "checks/report/StructLayout.h"
#include "checks/rewrite/Advice.h"

namespace cgotidy {

std::vector<StructLayout> layoutsOf(const SharedStructs &Structs,
                                    const StringMap<Advice> &BestOrders);

} // namespace cgotidy
