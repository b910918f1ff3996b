#include "checks/driver/Loading.h"

#include "checks/gosource/FactReader.h"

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

Expected<std::unique_ptr<TargetSnapshot>> readSnapshot(const ScanScope &Scope,
                                                       const OtherSources &Others,
                                                       const Scanner &Go, CSideReader &C,
                                                       const SourceFiles &Files) {
  Expected<PackageListing> Listing = Go.list(Scope);
  if (!Listing)
    return Listing.takeError();
  auto Snapshot = std::make_unique<TargetSnapshot>(Scope, std::move(*Listing));
  Snapshot->C = C.readPreambles(Snapshot->Listing.Packages);

  // The Go side needs only the preambles, so it is read while the other C is.
  std::map<std::string, StandIns> Declarations;
  for (const auto &[Folder, Package] : Snapshot->C.Packages)
    Declarations.try_emplace(Folder, Package.Names, Snapshot->Translator);
  auto Gathering = std::async(std::launch::async, [&] {
    return Go.gatherFacts(Scope, Snapshot->Listing.Batches, Declarations);
  });
  C.readCFiles(Snapshot->Listing.Packages, Snapshot->C);
  if (!Snapshot->Listing.Packages.empty())
    C.readHeaders(Scope.Headers, Snapshot->C);
  if (Scope.IsWide) {
    C.readRest(Others, Snapshot->C);
    Snapshot->Unread = findUnreadUses(Snapshot->C, Files);
  }

  Expected<std::vector<SharedAnswer>> Facts = Gathering.get();
  if (!Facts)
    return Facts.takeError();
  Snapshot->Go = readFacts(*Facts, Declarations, Snapshot->Translator);
  collectErrors(*Snapshot);
  return Snapshot;
}

} // namespace cgotidy
