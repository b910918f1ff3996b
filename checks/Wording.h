// The parts that the checks' findings have in common.
#pragma once

#include "checks/Finding.h"
#include "checks/rewrite/Advice.h"

namespace cgotidy {

/// "1 byte", "7 bytes".
std::string bytes(uint64_t Count);
/// In quotes, or a description of a member that has no name.
std::string quoted(const CMember &Member);
std::string namesInOrder(const CType &Struct, const Order &Members);

/// On the C struct, or on Elsewhere if that struct is frozen.
Finding findingOn(const SharedStruct &Struct, const Location &Elsewhere);
/// With notes that show the other side, and the line that ties the two.
Finding findingOnPair(const SharedStruct &Struct, const Mirror &Seen);
/// With notes that show the best order and the Go side.
Finding findingOnAdvice(const SharedStruct &Struct, const Advice &Best);

void addTarget(Finding &Found, const Target &On);

} // namespace cgotidy
