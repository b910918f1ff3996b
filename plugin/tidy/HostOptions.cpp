#include "plugin/tidy/HostOptions.h"

#include "checks/Checks.h"
#include "plugin/config/Configuration.h"

namespace cgotidy {

/// clang-tidy skips a file that it cannot parse, which would quietly undo cgo.Frozen.
Expected<Options> HostOptions::complete(clang::tidy::ClangTidyOptions Set, StringRef Folder) {
  const WrittenOptions Written = readOptions(Folder);
  if (Written.HasForeignKey)
    Set.mergeWith(Written.Set, 1);
  for (const Note &Error : Written.Errors)
    if (SourceFiles().text(Error.Where.File).contains("cgo.") && !llvm::is_contained(Errors, Error))
      Errors.push_back(Error);
  return optionsFrom(Set, optionsFileFor(Folder), AllChecks, "",
                     [&](StringRef Name) { return Host.isCheckEnabled(Name); });
}

Expected<Options> HostOptions::ofUnit(StringRef MainFile) {
  return complete(Host.getOptions(), llvm::sys::path::parent_path(MainFile));
}

const Options &HostOptions::in(StringRef Folder) {
  const auto [Entry, IsNew] = ByFolder.try_emplace(Folder);
  if (IsNew)
    if (llvm::Error Bad = complete(Host.getOptionsForFile((Folder + "/file").str()), Folder)
                              .moveInto(Entry->second))
      Errors.push_back({{optionsFileFor(Folder), 0}, llvm::toString(std::move(Bad))});
  return Entry->second;
}

} // namespace cgotidy
