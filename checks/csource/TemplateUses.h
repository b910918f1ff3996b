// Finds the project's structs that go to templates from outside it, whose bodies are not read.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

/// For a function or a constructor that the project's code uses at Where.
void readTemplateUse(const clang::FunctionDecl &Used, clang::SourceLocation Where,
                     TypeReader &Types, CUnit &Unit);

} // namespace cgotidy
