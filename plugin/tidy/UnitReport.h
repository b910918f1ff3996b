// Reports to clang-tidy on the structs that one translation unit contains.
#pragma once

namespace clang {
class ASTContext;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace cgotidy {

void reportOnUnit(clang::ASTContext &Unit, clang::tidy::ClangTidyContext &Host);

} // namespace cgotidy
