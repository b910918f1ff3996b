#include "checks/pass/Cast.h"

namespace cgotidy {

namespace {

class CastCollector {
public:
  CastCollector(const TargetSnapshot &Snapshot, std::map<std::string, std::vector<Cast>> &Into)
      : Snapshot(Snapshot), Into(Into) {
    for (const AddressFlow &Step : Snapshot.Go.Flows)
      if (Step.From.isCarrier() && Step.IsEvidence)
        Outgoing[Step.From.Carrier].push_back(&Step.To);
  }

  void addReach(const Reach &Path) {
    if (!Path.IsEvidence || Path.From->isCarrier() || Path.To->isCarrier() || Path.From->IsBoxed ||
        Path.IsShifted || Path.IsStepped || !isGoFile(Path.Where.File) || !isSure(Path))
      return;
    Cast Found{{},
               &Snapshot.Target,
               &typeAt(*Path.From),
               &typeAt(*Path.To),
               Path.From->IsMany || Path.To->IsMany,
               Path.From->IsExact,
               false,
               Path.To->IsWhole,
               Path.From->Owner,
               Path.From->Field};
    if (!Path.IsDirect)
      Found.Start = Path.Start;
    for (const Location &Where : *Path.Sites)
      add(Found, Where);
  }

  void addAllocations() {
    std::set<Location> Done;
    for (const AddressFlow &Step : Snapshot.Go.Flows)
      for (const Location &Where : Step.Sites)
        if (const GoCastSite *Text = Step.To.isCarrier() ? nullptr : textAt(Where);
            Text && Text->Room && Done.insert(Where).second)
          add({{},
               &Snapshot.Target,
               Text->Room,
               &typeAt(Step.To),
               Step.To.IsMany,
               true,
               true,
               Step.To.IsWhole},
              Where);
  }

private:
  const GoType &typeAt(const FlowEnd &End) const { return End.C ? Snapshot.cgo(*End.C) : *End.Go; }

  const GoCastSite *textAt(const Location &Where) const {
    const auto Found = Snapshot.Go.CastSites.find(Where);
    return Found == Snapshot.Go.CastSites.end() ? nullptr : &Found->second;
  }

  /// Code that picks among types, by a tag or by the order of its statements, is not followed.
  bool isSure(const Reach &Path) const {
    if (Path.IsDirect)
      return true;
    const std::string &Carrier = Path.LastStep->From.Carrier;
    const std::vector<const FlowEnd *> Exits = Outgoing.lookup(Carrier);
    const auto IsThisType = [&](const FlowEnd *Exit) {
      return Exit->C == Path.To->C && Exit->Go == Path.To->Go;
    };
    const auto IsSameSource = [&](const FlowEnd *Other) {
      return Other->C == Path.From->C && Other->Go == Path.From->Go;
    };
    if (Path.IsFar)
      return false;
    if (llvm::all_of(*Path.SourceTypes, IsSameSource))
      return llvm::all_of(
          Exits, [&](const FlowEnd *Exit) { return Exit->isCarrier() || IsThisType(Exit); });
    return Path.FirstStep->To.IsArgument && Path.FirstStep->To.Carrier == Carrier &&
           llvm::all_of(Exits, IsThisType);
  }

  void add(Cast Found, const Location &Where) {
    if (!Found.From->isKnown() || !Found.To->isKnown() || !Snapshot.isBuilt(Where) ||
        Snapshot.mayBeMisread(Where))
      return;
    Found.Where = Where;
    Found.Text = textAt(Where);
    Into[llvm::sys::path::parent_path(Where.File).str()].push_back(std::move(Found));
  }

  const TargetSnapshot &Snapshot;
  std::map<std::string, std::vector<Cast>> &Into;
  StringMap<std::vector<const FlowEnd *>> Outgoing;
};

} // namespace

std::map<std::string, std::vector<Cast>> castsByFolder(const PairedProject &Pairing) {
  std::map<std::string, std::vector<Cast>> Casts;
  for (const auto &[Snapshot, Reached] : llvm::zip_equal(Pairing.Snapshots, Pairing.Reached)) {
    CastCollector Collector(*Snapshot, Casts);
    for (const Reach &Path : Reached.All)
      Collector.addReach(Path);
    Collector.addAllocations();
  }
  return Casts;
}

} // namespace cgotidy
