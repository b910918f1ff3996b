// Reports to clang-tidy on the structs that one translation unit contains.
#pragma once

#include "plugin/tidy/UnitAnalysis.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/AST/ASTContext.h"

namespace cgotidy {

/// Gives a C file in a cgo package the _cgo_export.h that the go command would. To be called before
/// it is parsed.
void supplyExportHeader(const UnitAnalysis &Analysed, clang::Preprocessor &Unit);

void reportOnUnit(UnitAnalysis &Analysed, clang::ASTContext &Unit,
                  clang::tidy::ClangTidyContext &Host);

/// Part of cgo-layout-mismatch: compares a struct as the translation unit lays it
/// out with cgo's compile of the same text.
/// InCgo holds the struct's layouts, on any targets.
std::optional<Finding> checkOtherCompile(ArrayRef<StructLayout> InCgo, const CType &InUnit,
                                         const GoTarget &Target);

} // namespace cgotidy
