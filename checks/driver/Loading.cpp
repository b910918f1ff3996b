#include "checks/driver/Loading.h"

#include "checks/gosource/FactReader.h"
#include "checks/gosource/Summaries.h"
#include "checks/pairing/Candidates.h"

#include <future>

namespace cgotidy {

static void collectErrors(TargetSnapshot &Snapshot) {
  Snapshot.Errors = Snapshot.Listing.Problems;
  for (const GoPackage &Package : Snapshot.Listing.Packages)
    if (Package.IsRequested)
      llvm::append_range(Snapshot.Errors, Package.Problems);
  for (const Note &Error : Snapshot.Go.SyntaxErrors)
    if (Snapshot.isBuilt(Error.Where))
      Snapshot.Errors.push_back(Error);
  llvm::append_range(Snapshot.Errors, Snapshot.C.Errors);
}

/// The folders that are read whatever they do: the listed ones, and those that can name cgo's
/// types.
static FolderSet foldersToStartWith(const PackageListing &Listing) {
  FolderSet Folders = Listing.Graph.withUsers(
      Listing.foldersOf([](const GoPackage &Package) { return !Package.CgoFiles.empty(); }));
  return Folders |= Listing.foldersOf();
}

/// Leaves out the packages that no import connects with a requested one, unless a marker or an
/// option may name their structs. Returns the whole list if it left any out.
static std::vector<GoPackage> leaveOutFarPackages(PackageListing &Listing, const ScanScope &Scope) {
  FolderSet Near = Listing.Graph.none();
  for (const auto &[Number, Folder] : llvm::enumerate(Listing.Graph.folders()))
    Near[Number] = Folder.IsRequested;
  Near = Listing.Graph.connectedWith(Near);
  const auto IsFar = [&](const GoPackage &Package) {
    return !Near.test(*Listing.Graph.find(Package.Folder));
  };
  const auto MarksOthers = [](const GoPackage &Package) {
    return Package.CgoFiles.empty() && !Package.Markers.empty();
  };
  if (Scope.MayNameAnyStruct || llvm::none_of(Listing.Packages, IsFar) ||
      llvm::any_of(Listing.Packages, MarksOthers))
    return {};
  std::vector<GoPackage> All = Listing.Packages;
  llvm::erase_if(Listing.Packages, IsFar);
  return All;
}

Expected<std::unique_ptr<TargetSnapshot>> readSnapshot(const ScanScope &Scope,
                                                       const OtherSources &Others,
                                                       const Scanner &Go, CSideReader &C,
                                                       const ReadContext &Context) {
  Expected<PackageListing> Listing = Go.list(Scope);
  if (!Listing)
    return Listing.takeError();
  auto Snapshot = std::make_unique<TargetSnapshot>(Scope, std::move(*Listing));
  const ImportGraph &Graph = Snapshot->Listing.Graph;
  std::vector<GoPackage> &Packages = Snapshot->Listing.Packages;

  // Go is parsed while the preambles are compiled, and is checked while the other C is.
  std::promise<StandInsByFolder> Promised;
  const std::shared_future<StandInsByFolder> Declarations = Promised.get_future();
  SummaryReader Summaries(Go, Scope, Snapshot->Listing, Declarations, Context);
  std::vector<GoPackage> WithFarOnes = leaveOutFarPackages(Snapshot->Listing, Scope);
  auto First = std::async(std::launch::async, [&, Near = foldersToStartWith(Snapshot->Listing)] {
    return Summaries.read(Near);
  });
  Snapshot->C = C.readPreambles(Packages);
  // A far package may share a header of the project.
  if (!WithFarOnes.empty() && Snapshot->C.hasOwnRecords(Context.Project)) {
    Packages = std::move(WithFarOnes);
    Snapshot->C = C.readPreambles(Packages);
  }
  StandInsByFolder Made;
  for (const auto &[Folder, Package] : Snapshot->C.Packages)
    Made.try_emplace(Folder, Package.Names, Snapshot->Translator);
  Promised.set_value(std::move(Made));

  C.readCFiles(Packages, Snapshot->C);
  if (!Packages.empty()) {
    C.readHeaders(Scope.Headers, Packages, Snapshot->C);
    C.readDatabase(Others, Snapshot->C);
  }

  Snapshot->Index = HeaderIndex(Snapshot->C);
  FactReader Facts(Declarations.get(), Snapshot->Translator, Snapshot->Go);
  Snapshot->Summarized = Graph.none();
  if (llvm::Error Failure = First.get())
    return Failure;
  FolderSet Wanted = foldersToStartWith(Snapshot->Listing);
  do {
    if (llvm::Error Failure = Summaries.read(Wanted))
      return Failure;
    for (const unsigned Folder : Wanted.set_bits())
      Facts.add(Graph.folders()[Folder].Path, Summaries.of(Folder).Facts);
    Snapshot->Summarized |= Wanted;
    Snapshot->Relevant = std::make_shared<Candidates>(*Snapshot, Context.Project);
    Wanted = Snapshot->Relevant->foldersNeeded().reset(Snapshot->Summarized);
  } while (Wanted.any());
  Facts.finish();
  collectErrors(*Snapshot);
  Snapshot->findUnsupported();
  return Snapshot;
}

} // namespace cgotidy
