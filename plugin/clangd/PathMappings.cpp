#include "plugin/clangd/PathMappings.h"

#include "checks/files/Project.h"
#include "checks/text/Words.h"
#include "plugin/protocol/Framing.h"
#include "plugin/protocol/Positions.h"

namespace cgotidy {

Expected<PathMappings> PathMappings::parse(StringRef Written) {
  // In a URI, C:\work is /C:/work.
  const auto AsInUri = [](StringRef Folder) {
    return Folder.substr(1).starts_with(":")
               ? "/" + llvm::sys::path::convert_to_slash(Folder, llvm::sys::path::Style::windows)
               : Folder.str();
  };
  PathMappings Parsed;
  for (const std::string &Pair : splitList(Written, ",")) {
    const auto [InEditor, OnServer] = StringRef(Pair).split('=');
    const auto &[First, Second] = Parsed.Folders.emplace_back(AsInUri(InEditor), OnServer);
    if (!StringRef(First).starts_with("/") || !StringRef(Second).starts_with("/"))
      return llvm::createStringError("'" + Pair + "' in --path-mappings is not two absolute paths");
  }
  return Parsed;
}

std::string PathMappings::mapUri(StringRef Text, bool IsFromEditor) const {
  const std::string Path = pathInUri(Text);
  for (const auto &[InEditor, OnServer] : Folders) {
    const StringRef From = StringRef(IsFromEditor ? InEditor : OnServer).rtrim('/');
    const StringRef To = StringRef(IsFromEditor ? OnServer : InEditor).rtrim('/');
    if (!Path.empty() && isWithin(Path, From))
      return uriOf(To.str() + Path.substr(From.size()));
  }
  return Text.str();
}

void PathMappings::mapUris(llvm::json::Value &Part, bool IsFromEditor) const {
  if (llvm::json::Object *Members = Part.getAsObject()) {
    llvm::json::Object Mapped;
    for (auto &[Key, Member] : *Members) {
      mapUris(Member, IsFromEditor);
      Mapped[mapUri(Key, IsFromEditor)] = std::move(Member);
    }
    Part = std::move(Mapped);
  } else if (llvm::json::Array *Items = Part.getAsArray()) {
    for (llvm::json::Value &Item : *Items)
      mapUris(Item, IsFromEditor);
  } else if (const std::optional<StringRef> Text = Part.getAsString()) {
    Part = mapUri(*Text, IsFromEditor);
  }
}

std::string PathMappings::mapped(StringRef Body, bool IsFromEditor) const {
  std::optional<llvm::json::Value> Parsed =
      Folders.empty() ? std::nullopt : llvm::expectedToOptional(parseMessage(Body));
  if (!Parsed)
    return Body.str();
  mapUris(*Parsed, IsFromEditor);
  return toText(*Parsed);
}

} // namespace cgotidy
