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
/// Reports each struct whose best order gets a message from Describe on some target, with notes
/// that show that order and the Go side.
void reportAdvice(CheckPass &Pass,
                  function_ref<std::string(const Advice::InstanceCosts &)> Describe);

} // namespace cgotidy
