// The analysis that one translation unit asks for.
#pragma once

#include "checks/driver/Analysis.h"
#include "plugin/tidy/HostOptions.h"

#include "clang/Lex/Preprocessor.h"

namespace cgotidy {

class UnitAnalysis {
public:
  /// It needs nothing that is parsed, and so can be made before the unit is.
  UnitAnalysis(const clang::Preprocessor &Unit, const clang::tidy::ClangTidyContext &Host);

  /// The same, with C read as this unit's compiler reads it.
  const Report &asClang();

  std::string MainFile;
  /// Null if the unit is compiled for no target of ours.
  const GoTarget *Compiled = nullptr;
  AnalysisRequest Request;
  /// Null if there is no request, for the reason in Failure.
  const Report *Result = nullptr;
  std::string Failure;

private:
  llvm::Error start(StringRef Triple);
  const Report &reportFor(AnalysisRequest Asked);

  const clang::tidy::ClangTidyContext &Host;
  HostOptions Folders;
  Options Settings;
  RunSetup Setup;
};

} // namespace cgotidy
