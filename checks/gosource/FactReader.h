// Turns the scanner's answer to "facts" into laid-out types and plain records.
#pragma once

#include "checks/gosource/GoFacts.h"
#include "checks/gosource/StandIns.h"
#include "checks/text/JsonView.h"

namespace cgotidy {

GoFacts readFacts(const JsonView &Root, const std::map<std::string, StandIns> &Declarations,
                  CgoTranslator &Translator);

} // namespace cgotidy
