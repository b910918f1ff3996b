#include "checks/Analysis.h"

#include "checks/Claims.h"
#include "checks/Review.h"
#include "checks/rewrite/Journal.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

#include <deque>
#include <set>

namespace cgotidy {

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

/// Each thread may hold a whole syntax tree, so memory grows with their number.
constexpr unsigned MaxThreads = 8;

class Analyzer {
public:
  Analyzer(const Request &Asked, const Cache &Stored, Analysis &Result)
      : Asked(Asked), Result(Result),
        Threads(llvm::hardware_concurrency(
            std::min(MaxThreads, llvm::hardware_concurrency().compute_thread_count()))),
        With{Asked.Home, *Result.Files, Stored, Threads, *Asked.Steps},
        Go(Asked.ScannerPath, With) {
    for (const Target *On : Asked.Targets)
      Readers.emplace_back(*On, With);
  }

  /// Most runs find nothing, and so need no more than the requested packages.
  /// A fix has to see every use, and so does a verdict that code is missing.
  llvm::Error run() {
    if (llvm::Error Failure = readAndReview(Asked.IsWide))
      return Failure;
    const bool MayFix = llvm::any_of(
        Result.Findings, [](const Finding &Found) { return Found.Check != LossyTypeCheck; });
    const bool MayThaw = Result.Paired->FrozeForMissingCode && !Asked.DatabaseFolder.empty();
    // An error leaves no fix to grade, but the advice may still be on another's struct.
    if (!Asked.IsWide && (MayFix || MayThaw || HasUnmatchedPatterns))
      if (llvm::Error Failure = readAndReview(/*IsWide=*/true))
        return Failure;
    count(Result);
    return attachFixes(*Plans, Asked, Go, Result);
  }

private:
  llvm::Error readTargets(bool IsWide, std::vector<std::unique_ptr<Snapshot>> &Snapshots) {
    Snapshots.resize(Readers.size());
    std::vector<std::string> Failures(Readers.size());
    // These mostly wait for the scanner and for the compiles, which have a pool of their own.
    llvm::DefaultThreadPool Waiters(llvm::hardware_concurrency(Threads.getMaxConcurrency()));
    for (size_t Index = 0; Index < Readers.size(); ++Index)
      Waiters.async([&, Index] {
        const ScanScope Scope{Asked.Folder, Asked.Patterns, Asked.Tags, Asked.Targets[Index],
                              IsWide};
        Failures[Index] = llvm::toString(
            readSnapshot(Scope, Asked.DatabaseFolder, Go, Readers[Index], *Result.Files)
                .moveInto(Snapshots[Index]));
      });
    Waiters.wait();
    for (const std::string &Failure : Failures)
      if (!Failure.empty())
        return llvm::createStringError(Failure);
    return llvm::Error::success();
  }

  llvm::Error readAndReview(bool IsWide) {
    std::vector<std::unique_ptr<Snapshot>> Snapshots;
    if (llvm::Error Failure = readTargets(IsWide, Snapshots))
      return Failure;
    std::set<Note> Warnings;
    for (const auto &Read : Snapshots)
      Warnings.insert(Read->C.Warnings.begin(), Read->C.Warnings.end());
    Claims Patterns(Asked, *Result.Files);
    Result.Paired = std::make_unique<Pairing>(
        std::move(Snapshots), Asked.Home, *Result.Files,
        [&](const RecordDefinition &Record) { return Patterns.on(Record); });
    llvm::append_range(Result.Paired->Errors, unfinishedFixesIn(Asked.Home, *Result.Files));
    Result.Errors = Result.Paired->Errors;

    std::vector<Note> Misspellings = Patterns.misspeltKeys();
    llvm::append_range(Misspellings, Result.Paired->FaultyMarkers);
    const std::vector<Note> Unmatched = Patterns.unmatchedPatterns(*Result.Paired);
    HasUnmatchedPatterns = !Unmatched.empty();
    Warnings.insert(Misspellings.begin(), Misspellings.end());
    Warnings.insert(Unmatched.begin(), Unmatched.end());
    Result.Warnings.assign(Warnings.begin(), Warnings.end());

    Plans = std::make_unique<Planner>(
        *Result.Paired, Asked.Home, *Result.Files,
        Planner::Policy{Asked.AdoptsUnsafe, Asked.TargetsAreConfigured, Misspellings});
    review(Asked, *Plans, Result);
    return llvm::Error::success();
  }

  const Request &Asked;
  Analysis &Result;
  llvm::DefaultThreadPool Threads;
  Reading With;
  Scanner Go;
  std::deque<CSideReader> Readers;
  std::unique_ptr<Planner> Plans;
  bool HasUnmatchedPatterns = false;
};

} // namespace

void analyzeInto(Analysis &Result, const Request &Asked, const Cache &Stored) {
  if (llvm::Error Failure = Analyzer(Asked, Stored, Result).run()) {
    Result.IsComplete = false;
    Result.Errors.push_back({{}, llvm::toString(std::move(Failure))});
    for (Finding &Found : Result.Findings) {
      Found.Fix.reset();
      Found.FixGrade = Grade::None;
    }
  }
}

Analysis analyze(const Request &Asked) {
  Analysis Result(Asked);
  analyzeInto(Result, Asked, Cache(Asked.CacheFolder, Asked.ScannerPath, *Result.Files));
  return Result;
}

} // namespace cgotidy
