// Reads .clang-tidy files as clang-tidy does, and builds the request from them
// and the command line.
#pragma once

#include "checks/Analysis.h"
#include "plugin/cli/CommandLine.h"

namespace cgotidy {

class Configuration {
public:
  explicit Configuration(std::string ExtraChecks) : ExtraChecks(std::move(ExtraChecks)) {}

  /// The options in force in a folder. Bad ones are recorded, and disable every check.
  const Options &in(llvm::StringRef Folder);
  const std::vector<Note> &errors() const { return Errors; }

private:
  std::string ExtraChecks;
  llvm::StringMap<Options> ByFolder;
  std::vector<Note> Errors;
};

/// The request keeps referring to Settings.
llvm::Expected<Request> requestFor(const CommandLine &Line, llvm::StringRef Program,
                                   Configuration &Settings);

} // namespace cgotidy
