// The options of each folder, as the clang-tidy that runs the plugin works them out.
#pragma once

#include "checks/driver/Options.h"
#include "checks/text/Location.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace cgotidy {

class HostOptions {
public:
  explicit HostOptions(const clang::tidy::ClangTidyContext &Host) : Host(Host) {}

  /// For the translation unit's main file.
  Expected<Options> ofUnit(StringRef MainFile) const;
  /// Bad options are recorded, and disable every check.
  const Options &in(StringRef Folder);
  const std::vector<Note> &errors() const { return Errors; }

private:
  const clang::tidy::ClangTidyContext &Host;
  StringMap<Options> ByFolder;
  std::vector<Note> Errors;
};

} // namespace cgotidy
