#include "checks/Report.h"

namespace cgotidy {

void withdrawFix(unsigned Fix, const Note &Why, Report &Result) {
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

} // namespace cgotidy
