#include "plugin/clangd/Documents.h"

#include "llvm/Support/Path.h"

namespace cgotidy {

std::string documentPath(StringRef Uri) {
  const std::string Path = pathInUri(Uri);
  if (!isGoFile(Path))
    return Path.empty() ? "" : realPath(Path);
  // A Go file belongs to the folder that it is in, even as a symbolic link.
  return realPath(llvm::sys::path::parent_path(Path)) + "/" + llvm::sys::path::filename(Path).str();
}

Range rangeIn(const JsonView &Protocol, StringRef Text, Encoding ColumnUnit) {
  const auto At = [&](StringRef End) {
    return offsetOf({Protocol[End]["line"].offset(), Protocol[End]["character"].offset()}, Text,
                    ColumnUnit);
  };
  return {At("start"), std::max(At("start"), At("end"))};
}

bool followEditor(StringRef Method, const JsonView &Parameters, AnalysisJob &Documents) {
  const JsonView Named = Parameters["textDocument"];
  const std::string Path = documentPath(Named["uri"].text());
  if (Method == "textDocument/didOpen" && !Path.empty()) {
    Documents.Open[Path] = {Named["uri"].text(), Named["text"].text(),
                            static_cast<int64_t>(Named["version"].number())};
    return true;
  }
  if (Method == "textDocument/didClose")
    return Documents.Open.erase(Path) > 0;
  const auto Open = Documents.Open.find(Path);
  if (Method != "textDocument/didChange" || Open == Documents.Open.end())
    return false;

  std::string &Text = Open->second.Text;
  for (const JsonView &Change : Parameters["contentChanges"].items()) {
    const Range Replaced = Change["range"]["start"].isPresent()
                               ? rangeIn(Change["range"], Text, Documents.ColumnUnit)
                               : Range{0, static_cast<unsigned>(Text.size())};
    Text.replace(Replaced.Begin, Replaced.size(), Change["text"].text());
  }
  Open->second.Version = Named["version"].number();
  return true;
}

std::optional<Range> follow(Range Part, StringRef Old, StringRef New) {
  if (New.starts_with(Old.take_front(Part.End)))
    return Part;
  if (!New.ends_with(Old.substr(Part.Begin)))
    return std::nullopt;
  const unsigned Begin = New.size() - (Old.size() - Part.Begin);
  return Range{Begin, Begin + Part.size()};
}

} // namespace cgotidy
