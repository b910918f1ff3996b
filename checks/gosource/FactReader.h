// Turns the scanner's answer to "facts" into laid-out types and plain records.
#pragma once

#include "checks/gosource/Answer.h"
#include "checks/gosource/GoFacts.h"
#include "checks/gosource/StandIns.h"

namespace cgotidy {

GoFacts readFacts(const Answer &Root, const std::map<std::string, StandIns> &Declarations,
                  CgoTranslator &Translator);

} // namespace cgotidy
