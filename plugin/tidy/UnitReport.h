// Reports to clang-tidy on the structs that one translation unit contains.
#pragma once

#include "llvm/ADT/StringMap.h"

#include <string>

namespace clang {
class ASTContext;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace cgotidy {

/// Values holds every option, by its full key.
void reportOnUnit(clang::ASTContext &Unit, const llvm::StringMap<std::string> &Values,
                  clang::tidy::ClangTidyContext &Host);

} // namespace cgotidy
