#include "plugin/config/Configuration.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/Support/SourceMgr.h"

namespace cgotidy {

using clang::tidy::ClangTidyOptions;

/// clang-tidy's own reader skips a file that it cannot parse, which would
/// quietly undo cgo.Frozen.
static ClangTidyOptions readOptions(StringRef Folder, Location &Nearest,
                                    std::vector<Note> &Errors) {
  const std::string Path = optionsFileFor(Folder);
  if (Path.empty())
    return {};
  const SourceFiles Files;
  const StringRef Text = Files.text(Path);
  Note Complaint{{Path, 0}, "it cannot be parsed"};
  const auto Parsed = clang::tidy::parseConfigurationWithDiags(
      {Text, Path}, [&](const llvm::SMDiagnostic &Problem) {
        Complaint = {{Path, static_cast<unsigned>(Problem.getLoc().getPointer() - Text.data())},
                     Problem.getMessage().str()};
      });
  if (!Parsed) {
    Errors.push_back(Complaint);
    return {};
  }
  const ClangTidyOptions Inherited =
      Parsed->InheritParentConfig.value_or(false)
          ? readOptions(llvm::sys::path::parent_path(llvm::sys::path::parent_path(Path)), Nearest,
                        Errors)
          : ClangTidyOptions();
  Nearest = {Path, 0};
  return Inherited.merge(*Parsed, 1);
}

std::map<std::string, std::string> checkOptionsOf(const ClangTidyOptions &Set) {
  std::map<std::string, std::string> Values;
  for (const auto &Entry : Set.CheckOptions)
    Values[Entry.first().str()] = Entry.second.Value;
  return Values;
}

const Options &Configuration::in(StringRef Folder) {
  const Options *&Known = ByFolder[Folder];
  if (Known)
    return *Known;
  const auto [Entry, IsNew] = ByFile.try_emplace(optionsFileFor(Folder));
  Known = &Entry->second;
  if (!IsNew)
    return Entry->second;

  Location Nearest;
  const ClangTidyOptions Written = readOptions(Folder, Nearest, Errors);
  const std::string Globs = Written.Checks.value_or("");
  const clang::tidy::GlobList Enabled((StringRef(Globs).contains("cgo-") ? Globs : "cgo-*") + "," +
                                      ExtraChecks);
  if (llvm::Error Bad =
          parseOptions(checkOptionsOf(Written), Nearest.File, Checks, [&](StringRef Name) {
            return Enabled.contains(Name);
          }).moveInto(Entry->second))
    Errors.push_back({Nearest, llvm::toString(std::move(Bad))});
  return Entry->second;
}

Inputs Configuration::inputs() const {
  Inputs Used;
  for (StringRef Folder : ByFolder.keys())
    for (; !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder))
      Used.addAsFound(Folder + "/.clang-tidy");
  return Used;
}

} // namespace cgotidy
