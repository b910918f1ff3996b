// The parts that the checks' findings have in common.
#pragma once

#include "checks/pass/Pass.h"
#include "checks/text/Words.h"

namespace cgotidy {

std::string namesInOrder(const CType &Struct, const Order &Members);

/// At the cast, on its target.
Finding findingOn(const Cast &Site);
/// On the C struct, or on Elsewhere if that struct is frozen.
Finding findingOn(const SharedStruct &Struct, const Location &Elsewhere);
/// With notes that show the other side, and the line that ties the two.
Finding findingOnPair(const SharedStruct &Struct, const GoMirror &Mirror);
/// With notes that show the best order and the Go side.
Finding findingOnAdvice(const SharedStruct &Struct, const Advice &Best);

} // namespace cgotidy
