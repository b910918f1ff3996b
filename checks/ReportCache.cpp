#include "checks/ReportCache.h"

#include "checks/Verification.h"
#include "checks/csource/Flags.h"

#include "llvm/Support/Path.h"

namespace cgotidy {

static void transfer(Archive &IO, const Target *&On) {
  On = &allTargets()[IO.number(IO.isReading() ? 0 : On - allTargets().data())];
}

static void transfer(Archive &IO, Finding &Found) {
  const auto IsOwn = [&](const Check &Known) { return Known.Name == Found.Check; };
  Found.Check =
      allChecks()[IO.number(llvm::find_if(allChecks(), IsOwn) - allChecks().begin())].Name;
  IO(Found.Where, Found.Message, Found.Notes, Found.Remarks, Found.RecordId, Found.CType,
     Found.GoType, Found.Mirror, Found.Targets, Found.FixGrade, Found.Fix);
}

static void transfer(Archive &IO, Replacement &Change) {
  IO(Change.File, Change.Replaced, Change.Text);
}

static void transfer(Archive &IO, Fix &Whole) {
  IO(Whole.Plans, Whole.Replacements, Whole.Refusal);
}

static void transfer(Archive &IO, LayoutOutline::Member &Member) {
  IO(Member.Label, Member.BitOffset, Member.Size);
}

static void transfer(Archive &IO, LayoutOutline &Layout) {
  IO(Layout.On, Layout.Size, Layout.Members);
}

static void transfer(Archive &IO, StructOutline &Struct) {
  IO(Struct.Blank, Struct.Ids, Struct.Layouts);
}

namespace {

struct StoredReport {
  Report Whole;
  /// For one file of each folder whose options were asked for, what those were.
  std::map<std::string, std::string> Settings;
};

void transfer(Archive &IO, StoredReport &Stored) {
  Report &Whole = Stored.Whole;
  IO(Stored.Settings, Whole.Findings, Whole.Fixes, Whole.Errors, Whole.Warnings, Whole.Outlines,
     Whole.PackageCount, Whole.StructCount, Whole.MirrorCount, Whole.FrozenCount,
     Whole.ClaimableCount);
}

} // namespace

std::string keyOf(const Request &Asked) {
  std::string Key = joinAsKey(Asked.Patterns, Asked.Folder, Asked.Home.roots(),
                              Asked.TargetsAreConfigured, Asked.Tags, Asked.DatabaseFolder,
                              Asked.AdoptsUnsafe, Asked.IsWide, Asked.Settings.AsWritten);
  for (const Target *On : Asked.Targets)
    Key += joinAsKey(On->name(), targetFlags(*On));
  return Key;
}

Report reportOn(const Request &Asked, llvm::StringRef CallerName,
                llvm::function_ref<void(Analysis &)> Finish) {
  Analysis Result(Asked);
  const Cache Stored(Asked.CacheFolder, Asked.ScannerPath, *Result.Files);
  const std::string Key = "report " + CallerName.str() + keyOf(Asked);
  const auto StillHolds = [&](const auto &Setting) {
    return Asked.OptionsFor(Setting.first).AsWritten == Setting.second;
  };
  if (std::optional<StoredReport> Known = Stored.find<StoredReport>(Key);
      Known && llvm::all_of(Known->Settings, StillHolds))
    return std::move(Known->Whole);

  StoredReport Fresh;
  llvm::StringSet<> Folders;
  Request Watched = Asked;
  Watched.OptionsFor = [&](llvm::StringRef File) -> const Options & {
    if (Folders.insert(llvm::sys::path::parent_path(File)).second)
      Fresh.Settings[File.str()] = Asked.OptionsFor(File).AsWritten;
    return Asked.OptionsFor(File);
  };
  analyzeInto(Result, Watched, Stored);
  verifyFixes(Watched, Result);
  if (Finish)
    Finish(Result);
  Fresh.Whole = std::move(static_cast<Report &>(Result));
  // A scanner that failed may have been killed, or short of memory.
  return Result.IsComplete ? Stored.keep(Key, Fresh, Result.Files->inputs()).Whole
                           : std::move(Fresh.Whole);
}

} // namespace cgotidy
