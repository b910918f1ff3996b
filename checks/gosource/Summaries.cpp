#include "checks/gosource/Summaries.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace cgotidy {

static void transfer(Archive &IO, Summary::View &Seen) {
  IO(Seen.Folder, Seen.Contents, Seen.Surface, Seen.StandIns, Seen.Imports);
}

static void transfer(Archive &IO, Summary &Whole) { IO(Whole.Facts, Whole.Views); }

SummaryReader::SummaryReader(const Scanner &Go, const ScanScope &Scope, const ImportGraph &Graph,
                             const StandInsByFolder &Declarations, const ReadContext &Context)
    : Go(Go), Scope(Scope), Graph(Graph), Declarations(Declarations), Context(Context),
      Build(llvm::formatv("{0}", llvm::json::Value(Go.request("summarize", Scope)))),
      Changed(Graph.none()) {
  for (const auto &[Folder, Names] : Declarations)
    StandInDigests[Folder] = llvm::xxh3_64bits(Names.source());
}

Summary::View SummaryReader::viewOf(const std::string &Folder, std::string Contents,
                                    std::string Surface) const {
  Summary::View Seen{Folder, std::move(Contents), std::move(Surface),
                     StandInDigests.lookup(Folder)};
  if (const std::optional<unsigned> Number = Graph.find(Folder)) {
    const GoFolder &Own = Graph.folders()[*Number];
    for (const unsigned Imported : llvm::concat<const unsigned>(Own.Imports, Own.TestImports))
      Seen.Imports.push_back(Graph.folders()[Imported].Path);
  }
  return Seen;
}

/// A summary of unsaved text has a key of its own, so that it does not replace the saved text's.
std::string SummaryReader::keyOf(unsigned Folder, bool IsUnsaved) const {
  return Build + joinAsKey(Graph.folders()[Folder].Path, IsUnsaved);
}

/// The cheap part of validating a summary: all but the surfaces, which may need the scanner.
/// holds() checks those.
bool SummaryReader::mayHold(const Summary &Stored) const {
  return llvm::all_of(Stored.Views, [&](const Summary::View &Then) {
    const std::optional<unsigned> Number = Graph.find(Then.Folder);
    const Summary::View Now = viewOf(Then.Folder, "", "");
    return Number && Now.StandIns == Then.StandIns && Now.Imports == Then.Imports &&
           (!Then.Surface.empty() || Then.Contents == Graph.folders()[*Number].Contents);
  });
}

bool SummaryReader::holds(const Summary &Stored) const {
  return llvm::all_of(Stored.Views, [&](const Summary::View &Then) {
    return Then.Contents == Graph.folders()[*Graph.find(Then.Folder)].Contents ||
           Then.Surface == Surfaces.lookup(Then.Folder);
  });
}

llvm::json::Object SummaryReader::request(StringRef Command, const FolderSet &Folders) const {
  llvm::json::Array Paths;
  for (const unsigned Number : Folders.set_bits())
    Paths.push_back(Graph.folders()[Number].Path);
  llvm::json::Object Sources;
  const FolderSet InSight = Graph.withImports(Folders);
  for (const unsigned Number : InSight.set_bits())
    if (const auto Declared = Declarations.find(Graph.folders()[Number].Path);
        Declared != Declarations.end())
      Sources[Declared->first] = Declared->second.source();
  llvm::json::Object Request = Go.request(Command, Scope);
  Request["packages"] = std::move(Paths);
  Request["stand_ins"] = std::move(Sources);
  return Request;
}

std::string SummaryReader::keyOfSurface(const std::string &Folder,
                                        const std::string &Contents) const {
  return "surface" + Build + joinAsKey(Folder, Contents);
}

void SummaryReader::keepSurface(const AnswerView &Seen) {
  const std::string &Surface = Surfaces[Seen["dir"].text()] = Seen["surface"].text();
  Context.ResultCache.keepShared(keyOfSurface(Seen["dir"].text(), Seen["contents"].text()),
                                 std::make_shared<std::string>(Surface), {});
}

llvm::Error SummaryReader::findSurfaces(const FolderSet &Folders) {
  FolderSet Missing = Graph.none();
  for (const unsigned Number : Folders.set_bits()) {
    const GoFolder &Folder = Graph.folders()[Number];
    if (Surfaces.contains(Folder.Path))
      continue;
    if (const auto Known =
            Context.ResultCache.findShared<std::string>(keyOfSurface(Folder.Path, Folder.Contents)))
      Surfaces[Folder.Path] = *Known;
    else
      Missing.set(Number);
  }
  if (Missing.none())
    return llvm::Error::success();
  Inputs Unused;
  Expected<Scanner::Output> Fresh = Go.run(request("views", Missing), Unused);
  if (!Fresh)
    return Fresh.takeError();
  for (const AnswerView &Seen : AnswerView(Fresh->Answered).items())
    keepSurface(Seen);
  return llvm::Error::success();
}

llvm::Error SummaryReader::summarize(const FolderSet &Folders, ByFolder &Into) {
  if (Folders.none())
    return llvm::Error::success();
  Inputs Used;
  Expected<Scanner::Output> Fresh = Go.run(request("summarize", Folders), Used);
  if (!Fresh)
    return Fresh.takeError();
  std::vector<std::pair<std::string, std::shared_ptr<Summary>>> ToKeep;
  auto Facts = Fresh->Summaries.begin();
  for (const unsigned Number : Folders.set_bits()) {
    const auto Made = std::make_shared<Summary>(Summary{std::move(*Facts++), {}});
    const AnswerView Root(Made->Facts);
    Made->Views.push_back(viewOf(Graph.folders()[Number].Path, Root["own"]["contents"].text(), ""));
    for (const AnswerView &Seen : Root["seen"].items())
      Made->Views.push_back(
          viewOf(Seen["dir"].text(), Seen["contents"].text(), Seen["surface"].text()));
    if (Changed.test(Number))
      keepSurface(Root["own"]);
    ToKeep.emplace_back(keyOf(Number, !Context.Files.overlay().empty()), Made);
    Into[Number] = Made;
  }
  // The link need not wait for this. The analysis ends only when its threads are idle.
  Context.Threads.async([&Results = Context.ResultCache, ToKeep, Used] {
    const Inputs Bundled = Results.bundled(Used, /*WithProject=*/true);
    for (const auto &[Key, Made] : ToKeep)
      Results.keepShared(Key, Made, Bundled);
  });
  return llvm::Error::success();
}

void SummaryReader::findStored(bool IsUnsaved, const FolderSet &Folders, ByFolder &Into) {
  for (const unsigned Number : Folders.set_bits()) {
    const auto Known = Context.ResultCache.findShared<Summary>(keyOf(Number, IsUnsaved));
    if (!Known || !mayHold(*Known))
      continue;
    Into[Number] = Known;
    for (const Summary::View &Then : Known->Views)
      if (const unsigned Seen = *Graph.find(Then.Folder);
          Then.Contents != Graph.folders()[Seen].Contents)
        Changed.set(Seen);
  }
}

Expected<SummaryReader::ByFolder> SummaryReader::read(const FolderSet &Folders) {
  ByFolder Found;
  const auto Missing = [&] {
    FolderSet Rest = Folders;
    for (const unsigned Number : llvm::make_first_range(Found))
      Rest.reset(Number);
    return Rest;
  };
  const bool HasUnsaved = !Context.Files.overlay().empty();
  std::array<ByFolder, 2> Stored;
  FolderSet Unknown = Folders;
  for (const bool IsUnsaved : {HasUnsaved, !HasUnsaved}) {
    findStored(IsUnsaved, Missing(), Stored[IsUnsaved]);
    for (const auto &[Number, Known] : Stored[IsUnsaved]) {
      Unknown.reset(Number);
      if (holds(*Known))
        Found[Number] = Known;
    }
  }
  // The edited folders come first, since their summaries give their surfaces at no further cost.
  if (llvm::Error Failure = summarize(Unknown, Found))
    return Failure;
  if (llvm::Error Failure = findSurfaces(Changed))
    return Failure;
  for (const ByFolder &Candidates : Stored)
    for (const auto &[Number, Known] : Candidates)
      if (holds(*Known))
        Found.try_emplace(Number, Known);
  if (llvm::Error Failure = summarize(Missing(), Found))
    return Failure;
  return Found;
}

} // namespace cgotidy
