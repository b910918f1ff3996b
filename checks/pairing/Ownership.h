// Decides whether a struct is the user's to reorder.
#pragma once

#include "checks/pairing/Reach.h"
#include "checks/pairing/SharedStruct.h"

namespace cgotidy {

/// What the options say of one record.
enum class Claim : uint8_t { None, Frozen, Owned };

class OwnershipJudge {
public:
  using Claims = std::function<Claim(const RecordDefinition &)>;

  OwnershipJudge(const SharedStructs &Structs, const Project &Home, const SourceFiles &Files,
                 Claims ClaimOn)
      : Structs(Structs), Home(Home), Files(Files), ClaimOn(std::move(ClaimOn)) {}

  /// Call for each snapshot, then settle(). Both may be repeated as more
  /// mirrors become known.
  void gatherSigns(const Snapshot &In, const Reaches &Reached);
  void settle(llvm::ArrayRef<std::unique_ptr<Snapshot>> Snapshots);

  Ownership of(llvm::StringRef RecordId) const { return Verdicts.lookup(RecordId); }
  /// Whether a compilation database could change some verdict of frozen.
  bool frozeOnSigns() const { return FrozeOnSigns; }

private:
  Ownership judge(const RecordDefinition &Record);
  std::optional<Note> reasonToFreeze(const RecordDefinition &Record, Claim Claimed);
  std::optional<Note> foreignBanner(const std::string &File);

  const SharedStructs &Structs;
  const Project &Home;
  const SourceFiles &Files;
  Claims ClaimOn;

  llvm::StringMap<Note> UnseenCode;
  llvm::StringMap<Note> UsedWithoutCgo;
  llvm::StringSet<> GoBanners;
  llvm::StringMap<std::optional<Note>> Banners;
  llvm::StringMap<std::optional<Note>> GeneratedNotices;
  llvm::StringMap<Ownership> Verdicts;
  bool FrozeOnSigns = false;
};

} // namespace cgotidy
