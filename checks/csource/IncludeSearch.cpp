#include "checks/csource/IncludeSearch.h"

#include "checks/files/Project.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace cgotidy {

void IncludeSearch::add(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    PathsByName[llvm::sys::path::filename(Path)].push_back(Path);
}

std::optional<IncludeSearch::Include> IncludeSearch::resolve(StringRef Written, bool IsQuoted,
                                                             StringRef From) const {
  const auto Namesakes = PathsByName.find(llvm::sys::path::filename(Written));
  if (Namesakes == PathsByName.end())
    return std::nullopt;
  llvm::SmallString<256> Beside(llvm::sys::path::parent_path(From));
  llvm::sys::path::append(Beside, Written);
  llvm::sys::path::remove_dots(Beside, /*remove_dot_dot=*/true);
  if (IsQuoted && llvm::is_contained(Namesakes->second, Beside.str()))
    return Include{Beside.str().str(), ""};

  const auto Nearness = [&](StringRef Path) {
    return std::mismatch(Path.begin(), Path.end(), From.begin(), From.end()).first - Path.begin();
  };
  StringRef Best;
  for (const StringRef Path : Namesakes->second)
    if (Path.ends_with(("/" + Written).str()) && Nearness(Path) > Nearness(Best))
      Best = Path;
  if (Best.empty())
    return std::nullopt;
  // A project's copy of a system header is meant for other systems, so -idirafter puts it last.
  return Include{
      Best.str(),
      ((IsQuoted ? "-iquote" : "-idirafter") + Best.drop_back(Written.size() + 1)).str()};
}

const std::vector<IncludeSearch::Include> &IncludeSearch::includesOf(const std::string &Path) {
  const auto [Entry, IsNew] = Includes.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  const StringRef Text = Files.text(Path);
  for (StringRef Rest : llvm::drop_begin(llvm::split(Text, '#'))) {
    if (Rest = Rest.ltrim(" \t"); !Rest.consume_front("include"))
      continue;
    const size_t Offset = Rest.begin() - Text.begin();
    if (!isGoFile(Path) && Text.slice(startOfLine(Text, Offset), Offset).contains("//"))
      continue;
    Rest = Rest.ltrim(" \t");
    const StringRef Written = Rest.slice(1, Rest.find_first_of("\">\n", 1));
    if (std::optional<Include> Found = resolve(Written, Rest.starts_with("\""), Path))
      Entry->second.emplace_back(std::move(*Found)).Offset = Offset;
  }
  return Entry->second;
}

std::vector<StringRef> IncludeSearch::filesReachedFrom(const std::string &Source, size_t Before) {
  llvm::SetVector<StringRef, std::vector<StringRef>> Reached;
  Reached.insert(Source);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Include &Found : includesOf(Reached[Next].str()))
      if (Next > 0 || Found.Offset < Before)
        Reached.insert(Found.File);
  return Reached.takeVector();
}

std::vector<Location> IncludeSearch::linesLeadingTo(const std::string &File) {
  if (!Includers) {
    Includers.emplace();
    for (const auto &Namesakes : PathsByName)
      for (const std::string &Path : Namesakes.second)
        if (isCFamilyFile(Path) || isGoFile(Path))
          for (const Include &Found : includesOf(Path))
            (*Includers)[Found.File].push_back({Path, static_cast<unsigned>(Found.Offset)});
  }
  std::vector<Location> Lines;
  llvm::SetVector<StringRef> Outward;
  Outward.insert(File);
  for (size_t Next = 0; Next < Outward.size(); ++Next)
    for (const Location &Line : (*Includers)[Outward[Next]]) {
      Lines.push_back(Line);
      Outward.insert(Line.File);
    }
  return Lines;
}

std::vector<std::string> IncludeSearch::flagsFor(const std::string &Source) {
  llvm::SetVector<StringRef> Flags;
  for (const StringRef Path : filesReachedFrom(Source))
    for (const Include &Found : includesOf(Path.str()))
      if (!Found.Flag.empty())
        Flags.insert(Found.Flag);
  return {Flags.begin(), Flags.end()};
}

} // namespace cgotidy
