#include "checks/Analysis.h"

#include "checks/Review.h"

#include "llvm/Support/Path.h"

namespace cgotidy {

static Claim claimOn(const RecordDefinition &Record, const Request &Asked) {
  const std::string &File = Record.Where.File;
  const auto Matches = [&](const GlobSet &Globs) {
    return Globs.matches(File) || Globs.matches(Asked.Home.relativePath(File)) ||
           Globs.matches(llvm::sys::path::filename(File)) || Globs.matches(Record.Type->Name) ||
           llvm::any_of(Record.Names, [&](const std::string &Name) { return Globs.matches(Name); });
  };
  const Options &Settings = Asked.OptionsFor(File);
  if (Matches(Settings.Frozen))
    return Claim::Frozen;
  return Matches(Settings.Owned) ? Claim::Owned : Claim::None;
}

static void count(Analysis &Result) {
  llvm::StringSet<> Packages;
  for (const auto &In : Result.Paired->Snapshots)
    for (const GoPackage &Package : In->Listed.Packages)
      if (Package.IsRequested &&
          llvm::any_of(Package.CgoFiles, [](const CgoFile &File) { return File.IsActive; }))
        Packages.insert(Package.Folder);
  Result.PackageCount = Packages.size();
  for (const SharedStruct &Struct : Result.Paired->Structs.all()) {
    Result.StructCount += Struct.IsRequested ? 1 : 0;
    Result.MirrorCount += llvm::count_if(mirrorsOf(Struct), [](const MirrorSightings &Sightings) {
      return Sightings.first().IsRequested;
    });
  }
}

void withdrawFix(unsigned Fix, const Note &Why, Analysis &Result) {
  Result.Fixes[Fix].Replacements.clear();
  for (Finding &Found : Result.Findings) {
    if (Found.Fix != Fix)
      continue;
    Found.Fix.reset();
    Found.FixGrade = Grade::None;
    Found.Notes.push_back(
        {Why.Where.File.empty() ? Found.Where : Why.Where, "no fix: " + Why.Message});
  }
}

/// Until now, each finding's Fix has held the number of its plan.
static llvm::Error attachFixes(const Planner &Plans, const Request &Asked, const Scanner &Go,
                               Analysis &Result) {
  if (llvm::Error Failure =
          renderFixes(Plans.adopted(), *Result.Paired, Asked.Home, *Result.Files, Go)
              .moveInto(Result.Fixes))
    return Failure;
  llvm::DenseMap<unsigned, unsigned> FixOfPlan;
  for (unsigned Index = 0; Index < Result.Fixes.size(); ++Index)
    for (const unsigned Plan : Result.Fixes[Index].Plans)
      FixOfPlan[Plan] = Index;
  for (Finding &Found : Result.Findings)
    if (Found.Fix)
      Found.Fix = FixOfPlan[*Found.Fix];
  for (unsigned Index = 0; Index < Result.Fixes.size(); ++Index)
    if (const std::optional<Note> Why = Result.Fixes[Index].Refusal)
      withdrawFix(Index, *Why, Result);
  return llvm::Error::success();
}

namespace {

class Analyzer {
public:
  Analyzer(const Request &Asked, Analysis &Result)
      : Asked(Asked), Result(Result), Go(Asked.ScannerPath, Asked.Home, *Result.Files) {
    for (const Target *On : Asked.Targets)
      Readers.emplace_back(*On, Asked.Home, *Result.Files);
  }

  /// Most runs find nothing, and so need no more than the requested packages.
  /// A fix has to see every use, and so does a verdict that code is missing.
  llvm::Error run() {
    if (llvm::Error Failure = readAndReview(Asked.IsWide))
      return Failure;
    const bool MayFix = llvm::any_of(
        Result.Findings, [](const Finding &Found) { return Found.Check != LossyTypeCheck; });
    if (!Asked.IsWide && Result.Errors.empty() && (MayFix || Result.Paired->FrozeOnSigns))
      if (llvm::Error Failure = readAndReview(/*IsWide=*/true))
        return Failure;
    count(Result);
    return attachFixes(*Plans, Asked, Go, Result);
  }

private:
  llvm::Error readAndReview(bool IsWide) {
    std::vector<std::unique_ptr<Snapshot>> Snapshots;
    for (const auto &[On, Reader] : llvm::zip(Asked.Targets, Readers)) {
      const ScanScope Scope{Asked.Folder, Asked.Patterns, Asked.Tags, On, IsWide};
      if (llvm::Error Failure = readSnapshot(Scope, Asked.DatabaseFolder, Go, Reader, *Result.Files)
                                    .moveInto(Snapshots.emplace_back()))
        return Failure;
    }
    const auto ClaimOn = [&](const RecordDefinition &Record) { return claimOn(Record, Asked); };
    Result.Paired =
        std::make_unique<Pairing>(std::move(Snapshots), Asked.Home, *Result.Files, ClaimOn);
    Result.Errors = Result.Paired->Errors;
    Plans =
        std::make_unique<Planner>(*Result.Paired, Asked.Home, *Result.Files,
                                  Planner::Policy{Asked.AdoptsUnsafe, Asked.TargetsAreConfigured});
    review(Asked, *Plans, Result);
    return llvm::Error::success();
  }

  const Request &Asked;
  Analysis &Result;
  Scanner Go;
  std::list<CSideReader> Readers;
  std::unique_ptr<Planner> Plans;
};

} // namespace

Analysis analyze(const Request &Asked) {
  Analysis Result;
  Result.Files = std::make_unique<SourceFiles>(Asked.Overlay);
  if (llvm::Error Failure = Analyzer(Asked, Result).run()) {
    Result.Errors.push_back({{}, llvm::toString(std::move(Failure))});
    for (Finding &Found : Result.Findings) {
      Found.Fix.reset();
      Found.FixGrade = Grade::None;
    }
  }
  return Result;
}

} // namespace cgotidy
