// Findings for other programs to read. Each format includes errors and warnings.
#pragma once

#include "checks/files/SourceFiles.h"
#include "checks/report/Report.h"

namespace cgotidy {

void printFindingsAsJson(const Report &Result, const SourceFiles &Files, llvm::raw_ostream &Out);
/// SARIF 2.1.0, with the safe fixes.
void printFindingsAsSarif(const Report &Result, const SourceFiles &Files, llvm::raw_ostream &Out);
/// The workflow commands with which GitHub Actions annotates a change.
void printFindingsForGithub(const Report &Result, const SourceFiles &Files, llvm::raw_ostream &Out);

} // namespace cgotidy
