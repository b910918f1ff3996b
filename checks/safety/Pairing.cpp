#include "checks/safety/Pairing.h"

#include "checks/ownership/CompiledCode.h"
#include "checks/ownership/Markers.h"
#include "checks/pairing/Mirrors.h"
#include "checks/pairing/UntypedCasts.h"
#include "checks/safety/Hazards.h"

#include <deque>

namespace cgotidy {

static ProjectFiles listIfWide(const Snapshot &Read, const Project &Home,
                               const SourceFiles &Files) {
  ProjectFiles Listing(Files);
  if (Read.IsWide)
    Listing.list(Home);
  return Listing;
}

static void restrictByNamesakes(llvm::ArrayRef<Namesake> Namesakes, const SharedStructs &Structs,
                                Restrictions &Into) {
  for (const Namesake &Other : Namesakes)
    if (const SharedStruct *Struct = Structs.find(Other.RecordId))
      Into.forbid(Other.RecordId, {Other.Declaration->Where,
                                   "'" + Other.Declaration->Name +
                                       "' may be its mirror; say which with '// cgo-tidy:mirror " +
                                       Struct->name() + "' or '// cgo-tidy:mirror none'"});
}

/// A missing header or library is one error, however many files ask for it.
static void keepOneErrorForEachCause(std::vector<Note> &Errors) {
  llvm::sort(Errors);
  Errors.erase(llvm::unique(Errors), Errors.end());
  llvm::StringSet<> Missing;
  llvm::erase_if(Errors, [&](const Note &Error) {
    const llvm::StringRef Message = Error.Message;
    return (Message.contains("' file not found") || Message.starts_with("pkg-config: ")) &&
           !Missing.insert(Message).second;
  });
}

Pairing::Pairing(std::vector<std::unique_ptr<Snapshot>> Read, const Project &Home,
                 const SourceFiles &Files, const OwnershipJudge::Claims &ClaimOn)
    : Snapshots(std::move(Read)), Listing(listIfWide(*Snapshots.front(), Home, Files)),
      OtherBuilds(Snapshots, Home, Files, Listing),
      Origins(Snapshots, Home, Files, Listing, OtherBuilds), Structs(Snapshots) {
  std::vector<Reaches> Reached;
  std::deque<Linkage> Symbols;
  MirrorSearch Search;
  for (const auto &Read : Snapshots) {
    Symbols.emplace_back(*Read, Files);
    findTiedMirrors(*Read, Reached.emplace_back(followAddresses(*Read)), Structs, Search);
  }

  // Pairing by name asks who owns a struct, and a new mirror bears on that in turn.
  OwnershipJudge Owners(Structs, Home, Files, Origins, OtherBuilds, ClaimOn);
  const auto SettleOwners = [&] {
    for (const auto &[Read, Paths, Linked] : llvm::zip(Snapshots, Reached, Symbols))
      Owners.addSigns(signsOfCompiledCode(*Read, Paths, Linked, OtherBuilds, Structs, Home));
    Owners.settle(Snapshots);
  };
  const auto IsOwn = [&](const RecordDefinition &Record) {
    return Owners.of(Record.Type->Id).Kind != Owner::Frozen;
  };
  SettleOwners();
  for (const auto &Read : Snapshots)
    findMirrorsByName(*Read, IsOwn, Structs, Search);
  SettleOwners();
  for (SharedStruct *Struct : Structs.insideOut())
    Struct->Owned = Owners.of(Struct->id());
  FrozeForMissingCode = Owners.frozeForMissingCode();
  FaultyMarkers = findFaultyMarkers(Snapshots, Home, Files);

  for (const auto &[Read, Paths, Linked] : llvm::zip(Snapshots, Reached, Symbols)) {
    restrictByCCode(*Read, Structs, Home, Limits);
    restrictByUnreadCode(*Read, Structs, Linked, Files, Limits);
    restrictByGoCode(*Read, Structs, Files, Limits);
    restrictByEscapes(Paths, Linked, Structs, Owners, Limits);
    restrictByAddresses(*Read, Paths, Structs, Limits);
    llvm::append_range(Errors, Read->Errors);
    // After any other error, types are missing for that reason.
    if (Read->Errors.empty())
      llvm::append_range(Errors, findUntypedCasts(*Read, Paths));
  }
  restrictByMirrors(Structs, Limits);
  restrictByNamesakes(Search.Namesakes, Structs, Limits);
  if (Listing.isListed()) {
    restrictByUnreadFiles(Snapshots, Structs, Home, Files, Listing, Limits);
    restrictByExpectedOutput(Structs, Home, Listing, Limits);
  }

  llvm::append_range(Errors, Search.Errors);
  keepOneErrorForEachCause(Errors);
}

} // namespace cgotidy
