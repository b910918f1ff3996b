// Records what the preprocessor hides from the AST: skipped text and macros.
#pragma once

#include "checks/csource/CUnit.h"
#include "checks/csource/Locator.h"

#include "clang/Lex/PPCallbacks.h"

namespace cgotidy {

std::unique_ptr<clang::PPCallbacks> recordPreprocessing(Locator &Places, CUnit &Unit);

} // namespace cgotidy
