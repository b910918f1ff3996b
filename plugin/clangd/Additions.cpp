#include "plugin/clangd/Additions.h"

#include "plugin/clangd/Documents.h"
#include "plugin/clangd/Rendering.h"
#include "plugin/clangd/TakenFixes.h"

#include "llvm/Support/xxhash.h"

namespace cgotidy {

namespace json = llvm::json;

static std::vector<Shown> findingsIn(const std::string &Path, const Job &Now,
                                     const Analyst::News &Last) {
  const auto Found = Last.Given->Findings.find(Path);
  std::vector<Shown> Moved;
  if (Found == Last.Given->Findings.end() || Now.Open.count(Path) == 0)
    return Moved;
  for (const Shown &Old : Found->second)
    if (const auto Place = follow(Old.Place, Last.For->Open.at(Path).Text, Now.Open.at(Path).Text))
      Moved.push_back({*Place, Old.Diagnostic, Old.Fix});
  return Moved;
}

static json::Array asDiagnostics(llvm::ArrayRef<Shown> Findings, const std::string &Path,
                                 const Job &Now) {
  const SourceFiles Files(Findings.empty() ? FileTexts()
                                           : FileTexts{{Path, Now.Open.at(Path).Text}});
  json::Array Diagnostics;
  for (const Shown &Found : Findings) {
    Diagnostics.push_back(llvm::cantFail(json::parse(Found.Diagnostic)));
    (*Diagnostics.back().getAsObject())["range"] = rangeOf(Path, Found.Place, Files, Now.Counted);
  }
  return Diagnostics;
}

json::Array diagnosticsFor(const std::string &Path, const Job &Now, const Analyst::News &Last) {
  return asDiagnostics(findingsIn(Path, Now, Last), Path, Now);
}

/// Editors ask about the cursor alone, so anywhere on a finding's line counts.
static std::vector<Shown> findingsAskedAbout(const Answer &Parameters, const Job &Now,
                                             const Analyst::News &Last) {
  const std::string Path = documentPath(Parameters["textDocument"]["uri"].text());
  const std::vector<std::string> Kinds = Parameters["context"]["only"].texts();
  std::vector<Shown> Findings = findingsIn(Path, Now, Last);
  if (Findings.empty() ||
      !(Kinds.empty() || llvm::is_contained(Kinds, "quickfix") || llvm::is_contained(Kinds, "")))
    return {};
  const llvm::StringRef Text = Now.Open.at(Path).Text;
  const Range Asked = rangeIn(Parameters["range"], Text, Now.Counted);
  llvm::erase_if(Findings, [&](const Shown &Found) {
    return Found.Place.End < startOfLine(Text, Asked.Begin) ||
           Found.Place.Begin > endOfLine(Text, Asked.End);
  });
  return Findings;
}

bool asksAboutFindings(const Answer &Parameters, const Job &Now, const Analyst::News &Last) {
  return !findingsAskedAbout(Parameters, Now, Last).empty();
}

static std::optional<json::Object> workspaceEdit(const QuickFix &Fix, const Job &Now,
                                                 bool IsVersioned) {
  const SourceFiles Disk;
  json::Array Versioned;
  json::Object Plain;
  for (const auto &[Path, File] : Fix.ByPath) {
    const auto Open = Now.Open.find(Path);
    const bool IsOpen = Open != Now.Open.end();
    if (llvm::xxh3_64bits(IsOpen ? Open->second.Text : Disk.text(Path)) != File.Hash)
      return std::nullopt;
    Plain[File.Uri] = llvm::cantFail(json::parse(File.Edits));
    Versioned.push_back(json::Object{
        {"textDocument", json::Object{{"uri", File.Uri},
                                      {"version", IsOpen ? json::Value(Open->second.Version)
                                                         : json::Value(nullptr)}}},
        {"edits", Plain[File.Uri]}});
  }
  return IsVersioned ? json::Object{{"documentChanges", std::move(Versioned)}}
                     : json::Object{{"changes", std::move(Plain)}};
}

json::Array codeActionsFor(const Answer &Parameters, const Job &Now, const Analyst::News &Last,
                           Abilities Editor) {
  std::map<unsigned, std::vector<Shown>> ByFix;
  for (const Shown &Found : findingsAskedAbout(Parameters, Now, Last))
    if (Found.Fix && Last.IsSettled)
      ByFix[*Found.Fix].push_back(Found);

  json::Array Actions;
  for (const auto &[Number, Settled] : ByFix) {
    const QuickFix &Fix = Last.Given->Fixes[Number];
    std::optional<json::Object> Edit =
        workspaceEdit(Fix, Now, Editor.HasVersionedEdits && Editor.HasActionLiterals);
    if (Edit && Editor.HasActionLiterals)
      Actions.push_back(json::Object{
          {"title", Fix.Title},
          {"kind", "quickfix"},
          {"isPreferred", Fix.IsSafe},
          {"diagnostics",
           asDiagnostics(Settled, documentPath(Parameters["textDocument"]["uri"].text()), Now)},
          {"edit", std::move(*Edit)},
          {"command", commandAfter(Fix)}});
    else if (Edit)
      // clangd's own command has the editor apply whatever edit it is given.
      Actions.push_back(json::Object{{"title", Fix.Title},
                                     {"command", "clangd.applyFix"},
                                     {"arguments", json::Array{std::move(*Edit)}}});
  }
  return Actions;
}

void addToHover(json::Value &Hover, llvm::StringRef Text) {
  const Answer Old = Answer(&Hover)["contents"];
  if (Text.empty() || !Old["value"].isPresent())
    return;
  const std::string Added = Old["kind"].text() == "markdown"
                                ? "\n\n---\n```text\n" + Text.str() + "```"
                                : "\n\n" + Text.rtrim().str();
  (*Hover.getAsObject()->getObject("contents"))["value"] = Old["value"].text() + Added;
}

} // namespace cgotidy
