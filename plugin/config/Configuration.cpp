#include "plugin/config/Configuration.h"

#include "checks/text/Words.h"

#include "clang-tidy/GlobList.h"
#include "llvm/Support/SourceMgr.h"

namespace cgotidy {

using clang::tidy::ClangTidyOptions;

/// Blanks out a top-level key that only another version of clang-tidy knows, with its value. One
/// that may be a misspelling, or that holds options of ours, stays.
static bool blankForeignKey(const Note &Complaint, std::string &Text) {
  const unsigned Start = Complaint.Where.Offset;
  StringRef Key = Complaint.Message;
  if (!Key.consume_front("unknown key '") || !Key.consume_back("'") ||
      startOfLine(Text, Start) != Start)
    return false;
  size_t End = Start;
  do
    End = std::min(Text.find('\n', End), Text.size() - 1) + 1;
  while (End < Text.size() &&
         (StringRef(" \t\r\n").contains(Text[End]) || Text.compare(End, 2, "- ") == 0));
  const StringRef Meant =
      nearestWord(Key, {"Checks", "CheckOptions", "InheritParentConfig", "ExtraArgs"});
  if (Meant.edit_distance_insensitive(Key) <= 3 ||
      StringRef(Text).slice(Start, End).contains("cgo"))
    return false;
  std::replace_if(&Text[Start], &Text[End], [](char Next) { return Next != '\n'; }, ' ');
  return true;
}

/// clang-tidy's own reader skips a file that it cannot parse, which would
/// quietly undo cgo.Frozen.
WrittenOptions readOptions(StringRef Folder) {
  const std::string Path = optionsFileFor(Folder);
  if (Path.empty())
    return {};
  std::string Text = SourceFiles().text(Path).str();
  for (bool HasForeignKey = false;; HasForeignKey = true) {
    Note Complaint{{Path, 0}, "it cannot be parsed"};
    const auto Parsed = clang::tidy::parseConfigurationWithDiags(
        {Text, Path}, [&](const llvm::SMDiagnostic &Problem) {
          Complaint = {{Path, static_cast<unsigned>(Problem.getLoc().getPointer() - Text.data())},
                       Problem.getMessage().str()};
        });
    if (!Parsed && blankForeignKey(Complaint, Text))
      continue;
    if (!Parsed)
      return {{}, "", {Complaint}};
    WrittenOptions Written =
        Parsed->InheritParentConfig.value_or(false)
            ? readOptions(llvm::sys::path::parent_path(llvm::sys::path::parent_path(Path)))
            : WrittenOptions();
    Written.Set.mergeWith(*Parsed, 1);
    Written.File = Path;
    Written.HasForeignKey |= HasForeignKey;
    return Written;
  }
}

Expected<Options> optionsFrom(const ClangTidyOptions &Set, StringRef File, Catalogue Checks,
                              StringRef MoreChecks, function_ref<bool(StringRef)> IsOn) {
  std::map<std::string, std::string> Values;
  for (const auto &Entry : Set.CheckOptions)
    Values[Entry.first().str()] = Entry.second.Value;
  const std::string Globs = Set.Checks.value_or("");
  const clang::tidy::GlobList Enabled((StringRef(Globs).contains("cgo-") ? Globs : "cgo-*") + "," +
                                      MoreChecks.str());
  const ClangTidyOptions::ArgList None;
  return parseOptions(Values, {Set.ExtraArgsBefore.value_or(None), Set.ExtraArgs.value_or(None)},
                      File, Checks,
                      [&](StringRef Name) { return IsOn(Name) && Enabled.contains(Name); });
}

const Options &Configuration::in(StringRef Folder) {
  const Options *&Known = ByFolder[Folder];
  if (Known)
    return *Known;
  const auto [Entry, IsNew] = ByFile.try_emplace(optionsFileFor(Folder));
  Known = &Entry->second;
  if (!IsNew)
    return Entry->second;

  const WrittenOptions Written = readOptions(Folder);
  llvm::append_range(Errors, Written.Errors);
  if (llvm::Error Bad = optionsFrom(Written.Set, Written.File, Checks, ExtraChecks, [](StringRef) {
                          return true;
                        }).moveInto(Entry->second))
    Errors.push_back({{Written.File, 0}, llvm::toString(std::move(Bad))});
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
