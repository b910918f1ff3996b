// Reads .clang-tidy files as clang-tidy does, for the programs that run without it.
#pragma once

#include "checks/Checks.h"
#include "checks/driver/Request.h"

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace cgotidy {

std::map<std::string, std::string> checkOptionsOf(const clang::tidy::ClangTidyOptions &Set);

class Configuration {
public:
  explicit Configuration(std::string ExtraChecks, Catalogue Checks = AllChecks)
      : ExtraChecks(std::move(ExtraChecks)), Checks(Checks) {}

  /// The options in force in a folder. Bad ones are recorded, and disable every check.
  const Options &in(StringRef Folder);
  /// It keeps referring to this object.
  OptionsByFolder byFolder() {
    return [this](StringRef Folder) -> const Options & { return in(Folder); };
  }
  const std::vector<Note> &errors() const { return Errors; }
  /// Every place where a .clang-tidy would have counted.
  Inputs inputs() const;

private:
  std::string ExtraChecks;
  Catalogue Checks;
  StringMap<const Options *> ByFolder;
  StringMap<Options> ByFile;
  std::vector<Note> Errors;
};

} // namespace cgotidy
