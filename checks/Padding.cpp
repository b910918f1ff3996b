// cgo-padding: another order makes the C struct smaller.

#include "checks/Checks.h"
#include "checks/Wording.h"

namespace cgotidy {

static std::string largestHole(const CType &Struct) {
  const CMember *Before = &Struct.Members.front();
  uint64_t Largest = 0;
  for (const CMember &Member : Struct.Members) {
    const uint64_t Next = &Member == &Struct.Members.back() ? Struct.Size : (&Member + 1)->offset();
    if (Next > Member.end() + Largest) {
      Largest = Next - Member.end();
      Before = &Member;
    }
  }
  if (Largest == 0)
    return "its members pack better in another order";
  return bytes(Largest) + " of padding " + (Largest == 1 ? "follows " : "follow ") +
         quoted(*Before);
}

std::vector<Finding> checkPadding(const Subject &Given) {
  std::vector<Finding> Findings;
  for (const Advice::OnTarget &On : Given.Best.Targets) {
    // What the structs inside it save is reported on those.
    if (On.After.Size + std::max<uint64_t>(1, Given.Settings.PaddingMinBytes) > On.Before.Size)
      continue;
    if (Findings.empty()) {
      Findings.push_back(findingOnAdvice(Given.Struct, Given.Best));
      Findings[0].Message = "'" + Given.Struct.name() + "' is " + bytes(On.Now.Size) +
                            " but could be " + std::to_string(On.After.Size) + ": " +
                            largestHole(*On.Of->C);
    }
    addTarget(Findings[0], On.Of->target());
  }
  return Findings;
}

} // namespace cgotidy
