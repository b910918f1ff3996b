#include "checks/Review.h"

#include "checks/Suppression.h"
#include "checks/pairing/ValueUses.h"

#include "llvm/ADT/StringExtras.h"

namespace cgotidy {
namespace {

struct Reported {
  Finding Found;
  Remedy SettledBy;
};

void attach(const PlanOutcome &Outcome, Finding &Found) {
  Found.FixGrade = Outcome.Graded.Level;
  Found.Fix = Outcome.Plan;
  const std::string Prefix = Found.FixGrade == Grade::None ? "no fix: " : "the fix is unsafe: ";
  for (const Note &Why : Outcome.Graded.Reasons)
    Found.Notes.push_back({Why.Where.File.empty() ? Found.Where : Why.Where, Prefix + Why.Message});
  if (Found.FixGrade == Grade::None)
    return;
  Found.Remarks = Outcome.Remarks;
  llvm::append_range(Found.Notes, Outcome.Remarks);
}

/// One plan settles all of a struct's findings if it can. Otherwise C stays as
/// it is, and each mirror is made to follow it as far as is safe.
void plan(const SharedStruct &Struct, const Advice &Best, Planner &Plans,
          std::vector<Reported> &Reports) {
  const auto Needing = [&](Remedy Wanted, const MirrorSightings *About) {
    return llvm::make_filter_range(Reports, [=](const Reported &Next) {
      return Next.SettledBy == Wanted &&
             (!About || (Next.Found.Mirror == About->first().Declaration->Where &&
                         Next.Found.GoType == About->first().name()));
    });
  };
  const auto Attach = [](const PlanOutcome &Outcome, auto Which) {
    for (Reported &Next : Which)
      attach(Outcome, Next.Found);
  };

  PlanOutcome Whole;
  if (!Needing(Remedy::Reorder, nullptr).empty()) {
    Whole = Plans.reorder(Struct, Best, [&](const MirrorSightings &About) {
      return !Needing(Remedy::RepairMirror, &About).empty();
    });
    Attach(Whole, Needing(Remedy::Reorder, nullptr));
  }
  for (const MirrorSightings &About : mirrorsOf(Struct)) {
    PlanOutcome Own = Whole;
    if (!Own.Plan && !Needing(Remedy::RepairMirror, &About).empty())
      Own = Plans.repair(Struct, About);
    Attach(Own, Needing(Remedy::RepairMirror, &About));
    if (!Own.Plan && !Needing(Remedy::SortMirror, &About).empty())
      Own = Plans.sort(Struct, About);
    Attach(Own, Needing(Remedy::SortMirror, &About));
  }
}

/// A parser that recovers from an error drops fields or guesses at types, which would be reported.
bool isHalfRead(const SharedStruct &Struct) {
  for (const Instance &Of : Struct.Instances) {
    if (Of.C->IsAfterError || Of.Declared->IsAfterError)
      return true;
    for (const Mirror &Seen : Of.Mirrors) {
      const auto IsBefore = [&](const Note &Error) {
        return Error.Where.File == Seen.Declaration->Where.File &&
               Error.Where.Offset <= Seen.Declaration->Body.End;
      };
      const auto IsGuessed = [&](const GoField &Field) {
        const CType *Type = Field.Type->withoutArrays().FromC;
        return Type && Type->IsAfterError;
      };
      if (llvm::any_of(Of.In->Errors, IsBefore) || llvm::any_of(Seen.Type->Fields, IsGuessed))
        return true;
    }
  }
  return false;
}

/// Advice is worked out only if something will be done with it.
bool wantsAdvice(const SharedStruct &Struct, const Options &Settings) {
  const auto IsWanted = [&](const Check &Known) {
    return Known.SettledBy == Remedy::Reorder && Settings.EnabledChecks.contains(Known.Name);
  };
  return !Struct.isUnion() && llvm::any_of(allChecks(), IsWanted);
}

} // namespace

void review(const Request &Asked, Planner &Plans, Analysis &Result) {
  Result.Findings.clear();
  Result.BestOrders.clear();
  Result.FrozenCount = Result.ClaimableCount = 0;
  const ValueUses Uses(Result.Paired->Snapshots);
  for (const SharedStruct *Struct : Result.Paired->Structs.insideOut()) {
    if (!Struct->IsRequested || isHalfRead(*Struct))
      continue;
    const Options &Settings =
        Asked.OptionsFor(Struct->Owned.Kind == Owner::Frozen ? Struct->SharedAt.File
                                                             : Struct->Definition->Where.File);
    Advice &Best = Result.BestOrders[Struct->id()];
    if (wantsAdvice(*Struct, Settings) && Struct->Owned.Kind == Owner::Frozen) {
      ++Result.FrozenCount;
      Result.ClaimableCount += Struct->Owned.CanBeClaimed ? 1 : 0;
    } else if (wantsAdvice(*Struct, Settings)) {
      Best = Plans.advise(*Struct);
    }

    std::vector<Reported> Reports;
    for (const Check &Known : allChecks()) {
      for (Finding &Found : Settings.EnabledChecks.contains(Known.Name)
                                ? Known.Run({*Struct, Best, Uses, Settings, Result.Paired->Structs})
                                : std::vector<Finding>()) {
        Found.Check = Known.Name;
        if (Asked.TargetsAreConfigured)
          Found.Message +=
              " (on " +
              llvm::join(llvm::map_range(Found.Targets, std::mem_fn(&Target::name)), ", ") + ")";
        if (!isSuppressed(Found, *Struct, *Result.Files))
          Reports.push_back({std::move(Found), Known.SettledBy});
      }
    }
    plan(*Struct, Best, Plans, Reports);
    for (Reported &Next : Reports)
      Result.Findings.push_back(std::move(Next.Found));
  }
  llvm::sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Check, A.Message) < std::tie(B.Where, B.Check, B.Message);
  });
}

} // namespace cgotidy
