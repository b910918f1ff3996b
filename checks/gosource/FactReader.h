// Turns the scanner's answers to "facts" into laid-out types and plain records.
#pragma once

#include "checks/gosource/Answer.h"
#include "checks/gosource/GoFacts.h"
#include "checks/gosource/StandIns.h"

namespace cgotidy {

GoFacts readFacts(ArrayRef<SharedAnswer> Batches,
                  const std::map<std::string, StandIns> &Declarations, CgoTranslator &Translator);

inline Range readRange(const AnswerView &Span) {
  return {Span["begin"].offset(), Span["end"].offset()};
}
inline Location readLocation(const AnswerView &At) {
  return {At["file"].text(), At["offset"].offset()};
}
inline Note readProblem(const AnswerView &Problem) {
  return {readLocation(Problem["at"]), Problem["message"].text()};
}

} // namespace cgotidy
