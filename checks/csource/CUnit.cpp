#include "checks/csource/CUnit.h"

namespace cgotidy {

std::vector<Range> intersect(const std::vector<Range> &A, const std::vector<Range> &B) {
  std::vector<Range> Both;
  for (auto Left = A.begin(), Right = B.begin(); Left != A.end() && Right != B.end();
       Left->End < Right->End ? ++Left : ++Right) {
    const Range Common{std::max(Left->Begin, Right->Begin), std::min(Left->End, Right->End)};
    if (Common.Begin < Common.End)
      Both.push_back(Common);
  }
  return Both;
}

} // namespace cgotidy
