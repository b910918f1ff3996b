#include "checks/pairing/Pairing.h"

#include "checks/pairing/Hazards.h"
#include "checks/pairing/Mirrors.h"

namespace cgotidy {

Pairing::Pairing(std::vector<std::unique_ptr<Snapshot>> Read, const Project &Home,
                 const SourceFiles &Files, const OwnershipJudge::Claims &ClaimOn)
    : Snapshots(std::move(Read)), Structs(Snapshots) {
  std::vector<Reaches> Reached;
  MirrorSearch Search;
  for (const auto &In : Snapshots)
    findTiedMirrors(*In, Reached.emplace_back(followAddresses(*In)), Structs, Search);

  // Pairing by name asks who owns a struct, and a new mirror bears on that in turn.
  OwnershipJudge Owners(Structs, Home, Files, ClaimOn);
  const auto SettleOwners = [&] {
    for (const auto &[In, Ways] : llvm::zip(Snapshots, Reached))
      Owners.gatherSigns(*In, Ways);
    Owners.settle(Snapshots);
  };
  SettleOwners();
  for (const auto &In : Snapshots)
    findMirrorsByName(
        *In,
        [&](const RecordDefinition &Record) {
          return Owners.of(Record.Type->Id).Kind != Owner::Frozen;
        },
        Structs, Search);
  SettleOwners();
  for (SharedStruct *Struct : Structs.insideOut())
    Struct->Owned = Owners.of(Struct->id());
  FrozeOnSigns = Owners.frozeOnSigns();

  for (const auto &[In, Ways] : llvm::zip(Snapshots, Reached)) {
    restrictByCCode(*In, Structs, Home, Limits);
    restrictByUnreadCode(*In, Structs, Files, Limits);
    restrictByGoCode(*In, Structs, Files, Limits);
    restrictByAddresses(*In, Ways, Structs, Limits);
    llvm::append_range(Errors, In->Errors);
  }
  restrictByMirrors(Structs, Limits);
  for (const Namesake &Other : Search.Namesakes)
    if (const SharedStruct *Struct = Structs.find(Other.RecordId))
      Limits.forbid(Other.RecordId,
                    {Other.Declaration->Where,
                     "'" + Other.Declaration->Name +
                         "' may be its mirror; say which with '// cgo-tidy:mirror " +
                         Struct->name() + "' or '// cgo-tidy:mirror none'"});

  llvm::append_range(Errors, Search.Errors);
  llvm::sort(Errors);
  Errors.erase(llvm::unique(Errors), Errors.end());
}

} // namespace cgotidy
