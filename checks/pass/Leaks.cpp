#include "checks/pass/Leaks.h"

#include "checks/csource/VariantMacros.h"
#include "checks/pass/CalledFunctions.h"
#include "checks/text/Words.h"

#include "llvm/ADT/SetVector.h"

namespace cgotidy {
namespace {

/// The name of the record that the type points to, or nothing.
StringRef objectBehind(const CType *Pointer) {
  const CType *Object = Pointer->Element;
  return Object && (Object->isRecord() || Object->isIncomplete()) ? StringRef(Object->Name) : "";
}

class CustodyJudge {
public:
  CustodyJudge(const TargetSnapshot &Snapshot, const Linkage &Symbols, const SourceFiles &Files)
      : Snapshot(Snapshot), Symbols(Symbols), Files(Files) {}

  Custody ofLoan(const GoLoan &Loan) {
    const KnownCustody Known =
        ofArgument(calledFromGo(Loan.Function, Loan.Where.File, Snapshot, Symbols), Loan.Argument);
    if ((Known.IsReturned && Loan.ResultEscapes) ||
        (Known.Kind == Custody::Presumed && isFreedThroughGetter(Loan)))
      return Custody::Taken;
    Custody Worst = Known.Kind;
    for (const GoLoan &Further : Known.IsReturned ? ArrayRef(Loan.Further) : ArrayRef<GoLoan>())
      Worst = std::max(Worst, ofLoan(Further));
    return Worst;
  }

private:
  KnownCustody ofArgument(const CalledFunction &Callee, unsigned Argument) {
    if (!Callee.Facts || Argument >= Callee.Facts->Pointers.size())
      return {};
    const PointerUse &Use = Callee.Facts->Pointers[Argument];
    // A recursive call finds the entry unfinished, with its default: the memory is taken.
    if (const auto [Known, IsNew] = Judged.try_emplace(&Use); !IsNew)
      return Known->second;
    KnownCustody Result = Use.Own;
    if (Callee.Facts->End != 0 && mayDifferInOtherBuilds(Callee))
      Result.Kind = std::max(Result.Kind, Custody::Presumed);
    for (const Handover &Call : Use.Calls) {
      const KnownCustody Inner =
          ofArgument(calledFromC(Call.Callee, *Callee.Unit, Symbols), Call.Argument);
      Result.Kind = Inner.IsReturned && Call.ResultEscapes ? Custody::Taken
                                                           : std::max(Result.Kind, Inner.Kind);
    }
    return Judged[&Use] = Result;
  }

  /// The macros that a skipped branch defines, and those that expand to one of them.
  const StringSet<> &variantsIn(const CUnit &Unit) {
    const auto [Entry, IsNew] = Variants.try_emplace(&Unit);
    StringSet<> &Names = Entry->second;
    if (!IsNew)
      return Names;
    for (const auto &[Path, Parts] : Unit.Skipped)
      for (const Range Part : Parts)
        forEachMacroIn(Snapshot.C.textOf(Path, Files), Part,
                       [&](const MacroText &Macro) { Names.insert(Macro.Name); });
    for (size_t Before = 0; Before != Names.size();) {
      Before = Names.size();
      for (const auto &[Where, Macro] : Unit.Macros)
        if (hasAnyWord(Snapshot.C.textOf(Where.File, Files).slice(Macro.Body.Begin, Macro.Body.End),
                       Names))
          Names.insert(Macro.Name);
    }
    return Names;
  }

  bool mayDifferInOtherBuilds(const CalledFunction &Callee) {
    const Location &Start = Callee.Facts->Where;
    const Range Body{Start.Offset, Callee.Facts->End};
    const CUnit &Unit = *Callee.Unit->Facts;
    const auto Skipped = Unit.Skipped.find(Start.File);
    return Symbols.hasConditionalBody(*Callee.Symbol) || Callee.Symbol->IsDefinedInOtherBuild ||
           (Skipped != Unit.Skipped.end() && !intersect(Skipped->second, {Body}).empty()) ||
           hasAnyWord(Snapshot.C.textOf(Start.File, Files).slice(Body.Begin, Body.End),
                      variantsIn(Unit)) ||
           llvm::any_of(Unit.EmptyExpansions, [&](const Location &Macro) {
             return Macro.File == Start.File && Body.contains(Macro.Offset);
           });
  }

  /// Whether Go frees the loaned string later, through a getter. If Go frees the const result of
  /// `item_name(item)`, that must be a string which it once gave to a function for such items.
  bool isFreedThroughGetter(const GoLoan &Loan) const {
    const GoPackage &Package = *Snapshot.packageOf(Loan.Where.File);
    const CNames &Names = Snapshot.C.Packages.at(Package.Folder).Names;
    const auto Freed = Snapshot.Go.FreedResults.find(Package.Folder);
    if (Freed == Snapshot.Go.FreedResults.end())
      return false;
    const auto Objects = llvm::map_range(Names.at(Loan.Function).Type->Signature, objectBehind);
    return llvm::any_of(Freed->second, [&](const std::string &Getter) {
      const auto ReturnsConst = [&](const CgoFile &File) {
        const CFunction *Facts = calledFromGo(Getter, File.Path, Snapshot, Symbols).Facts;
        return Facts && Facts->ReturnsConst;
      };
      const auto Meaning = Names.find(Getter);
      if (Meaning == Names.end() || Getter == Loan.Function)
        return false;
      const ArrayRef<const CType *> Signature = Meaning->second.Type->Signature;
      const StringRef Object = Signature.size() > 1 ? objectBehind(Signature[1]) : "";
      const bool IsRelated = Object.empty()
                                 ? tailsOf(Getter).back() == tailsOf(Loan.Function).back()
                                 : llvm::is_contained(Objects, Object);
      return IsRelated && llvm::any_of(Package.CgoFiles, ReturnsConst);
    });
  }

  const TargetSnapshot &Snapshot;
  const Linkage &Symbols;
  const SourceFiles &Files;
  llvm::DenseMap<const PointerUse *, KnownCustody> Judged;
  std::map<const CUnit *, StringSet<>> Variants;
};

/// The closest step that loses the memory, or null. Custodies has an entry for each step.
const PathStep *nearestLoss(const GoAllocation &Allocation, ArrayRef<Custody> Custodies,
                            bool IsEverSettled) {
  using Kind = PathStep::Kind;
  const ArrayRef<PathStep> Steps = Allocation.Steps;
  // The steps reached, each with whether a loan on the way was only presumed to be given back.
  llvm::SetVector<std::pair<unsigned, unsigned>> Reached;
  Reached.insert({0, false});
  for (size_t Index = 0; Index < Reached.size(); ++Index) {
    const auto [Number, WasPresumed] = Reached[Index];
    const PathStep &Step = Steps[Number];
    // Code that frees the memory only if the call fails has left it to C when it succeeds.
    const bool IsLeftToC =
        WasPresumed && Allocation.IsFreedInBranches && Step.What != Kind::Failure;
    if (Step.isLoss() && !IsLeftToC)
      return &Step;
    if (Custodies[Number] == Custody::Taken || (Step.What == Kind::Guess && IsEverSettled))
      continue;
    for (const unsigned Next : Step.Next)
      Reached.insert({Next, WasPresumed || Custodies[Number] == Custody::Presumed});
  }
  return nullptr;
}

void gradeLoan(const GoLoan &Loan, Custody Kind, Grading &Freeing) {
  const std::string Name = "'" + Loan.Function + "'";
  if (Kind == Custody::Taken)
    Freeing.lower(Grade::None, {Loan.Where, Name + " may keep it, or free it"});
  else if (Kind == Custody::Presumed)
    Freeing.lower(Grade::Unsafe, {Loan.Where, Name + " may keep the pointer after it returns"});
}

} // namespace

std::map<std::string, std::vector<Leak>> leaksByFolder(const PairedProject &Pairing) {
  std::map<std::string, std::vector<Leak>> Leaks;
  // One fix serves all targets, and so must suit those too on which C takes the memory.
  std::map<Location, Grading> Freeing;
  for (const auto &[Snapshot, Symbols] : llvm::zip_equal(Pairing.Snapshots, Pairing.Symbols)) {
    CustodyJudge Judge(*Snapshot, Symbols, Pairing.Files);
    for (const GoAllocation &Allocation : Snapshot->Go.Allocations) {
      if (!Snapshot->isBuilt(Allocation.Where) || Snapshot->mayBeMisread(Allocation.Where))
        continue;
      std::vector<Custody> Custodies;
      for (const PathStep &Step : Allocation.Steps) {
        Custodies.push_back(Step.Loan ? Judge.ofLoan(*Step.Loan) : Custody::Borrowed);
        if (Step.Loan)
          gradeLoan(*Step.Loan, Custodies.back(), Freeing[Allocation.Where]);
      }
      if (const CompiledUnit *Preamble = preambleOf(Allocation.Where.File, *Snapshot))
        for (const auto &[Where, Macro] : Preamble->Facts->Macros)
          if (Macro.Name == "free")
            Freeing[Allocation.Where].lower(Grade::None, {Where, "'free' is a macro here"});
      const bool IsSettled = Allocation.IsSettled || llvm::is_contained(Custodies, Custody::Taken);
      const GoPackage &Package = *Snapshot->packageOf(Allocation.Where.File);
      const auto File = llvm::find_if(Package.CgoFiles, [&](const CgoFile &Next) {
        return Next.Path == Allocation.Where.File;
      });
      if (const PathStep *Loss = nearestLoss(Allocation, Custodies, IsSettled))
        Leaks[Package.Folder].push_back(
            {&Allocation, &*File, &Snapshot->Target, Loss, !IsSettled, {}});
    }
  }
  for (std::vector<Leak> &InFolder : llvm::make_second_range(Leaks))
    for (Leak &Next : InFolder)
      Next.Freeing = Freeing[Next.Allocation->Where];
  return Leaks;
}

} // namespace cgotidy
