// Turns findings, fixes and layouts into the protocol's terms.
#pragma once

#include "checks/driver/Analysis.h"
#include "checks/report/StructLayout.h"
#include "checks/text/JsonView.h"
#include "plugin/clangd/Job.h"

namespace cgotidy {

llvm::json::Value rangeOf(const std::string &File, Range Part, const SourceFiles &Files,
                          Encoding ColumnUnit);

/// Nothing if the document has no part in the finding.
std::optional<ShownFinding> showIn(const std::string &Document, const Finding &Found,
                                   const Analysis &Result, const AnalysisJob &Job);

/// Nothing for a fix with text that JSON cannot hold.
std::optional<QuickFix> quickFixOf(const Finding &Found, const Analysis &Result,
                                   const AnalysisJob &Job);

/// Adds the struct's layout on one target.
void describe(const StructLayout &Layout, StructHover &Into);

/// Usr is clangd's name for the symbol under the cursor in File. Empty if it is
/// no shared struct and no member of one.
std::string hoverText(StringRef Usr, StringRef File, ArrayRef<StructHover> Hovers);
/// The same with no help from clangd, for the name of a type, or of a field where it is declared.
std::string hoverTextAt(StringRef Code, unsigned Offset, StringRef File,
                        ArrayRef<StructHover> Hovers);

} // namespace cgotidy
