// How the scanner writes places.
#pragma once

#include "checks/text/JsonView.h"
#include "checks/text/Location.h"

namespace cgotidy {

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
