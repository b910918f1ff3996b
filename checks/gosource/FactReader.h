// Turns the scanner's answers to "facts" into laid-out types and plain records.
#pragma once

#include "checks/gosource/GoFacts.h"
#include "checks/gosource/StandIns.h"
#include "checks/text/JsonView.h"

namespace cgotidy {

GoFacts readFacts(ArrayRef<llvm::json::Value> Batches,
                  const std::map<std::string, StandIns> &Declarations, CgoTranslator &Translator);

inline Range readRange(const JsonView &Span) {
  return {Span["begin"].offset(), Span["end"].offset()};
}
inline Location readLocation(const JsonView &At) {
  return {At["file"].text(), At["offset"].offset()};
}
inline Note readProblem(const JsonView &Problem) {
  return {readLocation(Problem["at"]), Problem["message"].text()};
}

} // namespace cgotidy
