// Builds the request from the command line and .clang-tidy.
#pragma once

#include "checks/driver/Analysis.h"
#include "plugin/cli/CommandLine.h"
#include "plugin/config/Configuration.h"

namespace cgotidy {

/// The request keeps referring to Settings.
llvm::Expected<AnalysisRequest> requestFor(const CommandLine &Line, llvm::StringRef Program,
                                           Configuration &Settings);

} // namespace cgotidy
