#include "checks/pass/Cast.h"

namespace cgotidy {

std::map<std::string, std::vector<Cast>> castsByFolder(const PairedProject &Pairing) {
  std::map<std::string, std::vector<Cast>> Casts;
  for (const auto &[Snapshot, Reached] : llvm::zip_equal(Pairing.Snapshots, Pairing.Reached)) {
    for (const Reach &Path : Reached.All) {
      if (!Path.IsEvidence || Path.From->isCarrier() || Path.To->isCarrier() ||
          Path.From->IsBoxed || Path.IsShifted || !isGoFile(Path.Where.File))
        continue;
      const GoType &From = Path.From->C ? Snapshot->cgo(*Path.From->C) : *Path.From->Go;
      const GoType &To = Path.To->C ? Snapshot->cgo(*Path.To->C) : *Path.To->Go;
      for (const Location &Where : *Path.Sites)
        if (From.isKnown() && To.isKnown() && Snapshot->isBuilt(Where))
          Casts[llvm::sys::path::parent_path(Where.File).str()].push_back(
              {Where, &Snapshot->Target, &From, &To, Path.From->IsMany || Path.To->IsMany});
    }
  }
  return Casts;
}

} // namespace cgotidy
