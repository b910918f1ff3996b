// Reports to clang-tidy on the structs that one translation unit contains.
#pragma once

#include "checks/system/LLVM.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/AST/ASTContext.h"

namespace cgotidy {

void reportOnUnit(clang::ASTContext &Unit, clang::tidy::ClangTidyContext &Host);

} // namespace cgotidy
