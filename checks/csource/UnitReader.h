// Reads the project's part of a translation unit into a CUnit.
#pragma once

#include "checks/csource/TypeReader.h"
#include "clang/Lex/PPCallbacks.h"

namespace cgotidy {

/// Hands each construct to its reader, for the project's records, symbols, initialisers and uses.
void readProjectCode(ArrayRef<clang::Decl *> TopLevel, TypeReader &Types, CUnit &Unit);

/// Works out which member each element of a braced list sets.
/// Nothing for a list that sets no member of the project's records directly.
std::optional<Initializer> readInitializer(const clang::InitListExpr &Written, TypeReader &Types);

/// Finds the project's structs that go to templates from outside it, whose bodies are not read.
/// For a function or a constructor that the project's code uses at Where.
void readTemplateUse(const clang::FunctionDecl &Used, clang::SourceLocation Where,
                     TypeReader &Types, CUnit &Unit);

/// Records what the preprocessor hides from the AST: skipped text and macros.
std::unique_ptr<clang::PPCallbacks> recordPreprocessing(Locator &Places, CUnit &Unit);

} // namespace cgotidy
