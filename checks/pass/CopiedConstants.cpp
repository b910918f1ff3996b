#include "checks/pass/CopiedConstants.h"

#include "checks/pairing/Names.h"

#include "llvm/ADT/APSInt.h"

namespace cgotidy {

bool ConstantPair::agrees() const {
  const auto Bits = [](StringRef Decimal) {
    return llvm::APSInt(Decimal).extOrTrunc(64).getZExtValue();
  };
  const auto IsNarrow = [](uint64_t Value) {
    return llvm::isUInt<32>(Value) || llvm::isInt<32>(static_cast<int64_t>(Value));
  };
  const uint64_t InGo = Bits(Go->Value);
  const uint64_t InC = Bits(C->Value);
  return InGo == InC || (IsNarrow(InGo) && IsNarrow(InC) && llvm::Lo_32(InGo) == llvm::Lo_32(InC));
}

namespace {

/// By each folded tail of a C name.
using ConstantIndex = StringMap<std::vector<ConstantPair>>;

ConstantIndex indexOf(const GoPackage &Package, const CSide &Side) {
  ConstantIndex Index;
  StringSet<> Known;
  for (const CompiledUnit &Unit : Side.Units) {
    if (Unit.Package != &Package)
      continue;
    for (const auto &[Name, Constant] : Unit.Facts->Constants)
      if (Known.insert(Name).second)
        for (const StringRef Tail : tailsOf(Name))
          Index[folded(Tail)].push_back({nullptr, Name, &Constant});
  }
  return Index;
}

/// Go may drop words of C's prefix, or add some. If each side has words of its own, the names are
/// of two families.
bool arePrefixesOfOneFamily(StringRef GoName, StringRef GoPrefix, StringRef CName,
                            StringRef CPrefix) {
  const StringRef WithoutLibrary = CPrefix.substr(folded(firstWord(CName)).size());
  return CPrefix.contains(GoPrefix) ||
         (CPrefix.contains(folded(firstWord(GoName))) && GoPrefix.contains(WithoutLibrary));
}

/// Tries each way to split the names into a prefix for each side and a common tail. The family
/// with the most members wins, and of equals the one that agrees most.
std::vector<ConstantPair> closestFamily(const GoConstantBlock &Block, const ConstantIndex &Index) {
  std::map<std::pair<std::string, std::string>, std::vector<ConstantPair>> Families;
  for (const GoConstant &Member : Block.Members) {
    if (Member.Value.empty() || Member.IsFromC || Member.Name == "_")
      continue;
    for (const StringRef Tail : tailsOf(Member.Name)) {
      const std::string Key = folded(Tail);
      const auto Found = Index.find(Key);
      if (Found == Index.end())
        continue;
      for (const ConstantPair &InC : Found->second) {
        const std::string CPrefix = StringRef(folded(InC.CName)).drop_back(Key.size()).str();
        const std::string GoPrefix = folded(StringRef(Member.Name).drop_back(Tail.size()));
        if (!arePrefixesOfOneFamily(Member.Name, GoPrefix, InC.CName, CPrefix))
          continue;
        std::vector<ConstantPair> &Family = Families[{GoPrefix, CPrefix}];
        if (Family.empty() || Family.back().Go != &Member)
          Family.push_back({&Member, InC.CName, InC.C});
        else if (InC.CName == Member.Name)
          Family.back() = {&Member, InC.CName, InC.C};
      }
    }
  }
  const auto Rank = [](const std::vector<ConstantPair> &Family) {
    return std::pair(Family.size(), llvm::count_if(Family, std::mem_fn(&ConstantPair::agrees)));
  };
  std::vector<ConstantPair> Best;
  for (auto &[Prefixes, Family] : Families)
    if (Family.size() >= Best.size() && Rank(Family) > Rank(Best))
      Best = std::move(Family);
  return Best;
}

} // namespace

std::map<std::string, std::vector<ConstantCopy>> constantsByFolder(SnapshotList Snapshots) {
  std::map<std::string, std::vector<ConstantCopy>> Copies;
  for (const auto &Snapshot : Snapshots) {
    std::map<const GoPackage *, ConstantIndex> Indexes;
    for (const GoConstantBlock &Block : Snapshot->Go.Constants) {
      if (!Snapshot->isBuilt({Block.File, 0}) || Snapshot->mayBeMisread({Block.File, 0}))
        continue;
      const GoPackage &Package = *Snapshot->packageOf(Block.File);
      const auto [Index, IsNew] = Indexes.try_emplace(&Package);
      if (IsNew)
        Index->second = indexOf(Package, Snapshot->C);
      if (std::vector<ConstantPair> Pairs = closestFamily(Block, Index->second); Pairs.size() > 1)
        Copies[Package.Folder].push_back({&Block, &Snapshot->Target, std::move(Pairs)});
    }
  }
  return Copies;
}

} // namespace cgotidy
