#include "plugin/tidy/HostOptions.h"

#include "checks/Checks.h"
#include "plugin/config/Configuration.h"

#include "clang-tidy/GlobList.h"

namespace cgotidy {

Expected<Options> HostOptions::ofUnit(StringRef MainFile) const {
  return parseOptions(checkOptionsOf(Host.getOptions()),
                      optionsFileFor(llvm::sys::path::parent_path(MainFile)), AllChecks,
                      [&](StringRef Name) { return Host.isCheckEnabled(Name); });
}

const Options &HostOptions::in(StringRef Folder) {
  const auto [Entry, IsNew] = ByFolder.try_emplace(Folder);
  if (!IsNew)
    return Entry->second;
  // clang-tidy skips a file that it cannot parse, which would quietly undo cgo.Frozen.
  const std::string Nearest = optionsFileFor(Folder);
  if (const SourceFiles Files; Files.text(Nearest).contains("cgo.")) {
    Configuration Direct("");
    Direct.in(Folder);
    if (!Direct.errors().empty()) {
      llvm::append_range(Errors, Direct.errors());
      return Entry->second;
    }
  }
  const clang::tidy::ClangTidyOptions Set = Host.getOptionsForFile((Folder + "/file").str());
  const std::string Checks = Set.Checks.value_or("");
  const clang::tidy::GlobList Enabled(StringRef(Checks).contains("cgo-") ? Checks : "cgo-*");
  if (llvm::Error Bad = parseOptions(checkOptionsOf(Set), Nearest, AllChecks, [&](StringRef Name) {
                          return Host.isCheckEnabled(Name) && Enabled.contains(Name);
                        }).moveInto(Entry->second))
    Errors.push_back({{Nearest, 0}, llvm::toString(std::move(Bad))});
  return Entry->second;
}

} // namespace cgotidy
