#include "checks/report/Report.h"

namespace cgotidy {

void withdrawFix(const Note &Why, Finding &Found) {
  Found.Fix.reset();
  Found.FixGrade = Grade::None;
  llvm::erase_if(Found.Notes, [&](const Note &Old) {
    return llvm::is_contained(Found.Remarks, Old) ||
           StringRef(Old.Message).starts_with("the fix is unsafe: ");
  });
  Found.Remarks.clear();
  Found.Notes.push_back(
      {Why.Where.File.empty() ? Found.Where : Why.Where, "no fix: " + Why.Message});
}

void withdrawFix(unsigned Fix, const Note &Why, Report &Result) {
  Result.Fixes[Fix].Replacements.clear();
  for (Finding &Found : Result.Findings)
    if (Found.Fix == Fix)
      withdrawFix(Why, Found);
}

void addErrors(ArrayRef<Note> Errors, Report &Result) {
  if (Errors.empty())
    return;
  for (const Note &Error : Errors)
    if (!llvm::is_contained(Result.Errors, Error))
      Result.Errors.push_back(Error);
  for (Fix &Whole : Result.Fixes)
    Whole.Replacements.clear();
  for (Finding &Found : Result.Findings)
    if (Found.FixGrade != Grade::None)
      withdrawFix({Errors.front().Where, "not all of the options could be read"}, Found);
}

} // namespace cgotidy
