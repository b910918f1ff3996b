// cgo-field-order: a mirror has C's fields in another order.

#include "checks/Checks.h"
#include "checks/Wording.h"

namespace cgotidy {

static std::string describe(const SharedStruct &Struct, const Mirror &Seen, const Link &Late) {
  const FieldMatch &Match = Seen.Match;
  // Of the links that C has later, the one that Go has first.
  const Link &Early =
      *std::min_element(&Late + 1, Match.Links.data() + Match.Links.size(),
                        [](const Link &A, const Link &B) { return A.Go.front() < B.Go.front(); });
  const Slot &InGo = Match.Go[Late.Go.front()];
  const Slot &InC = Match.C[Late.C.front()];
  return "fields of '" + Seen.name() + "' are not in the order of '" + Struct.name() + "': '" +
         InGo.Name + "' is at offset " + std::to_string(InGo.Offset) + ", after '" +
         Match.Go[Early.Go.front()].Name + "', but " + quoted(*InC.Member) + " is at " +
         std::to_string(InC.Offset) + ", before " + quoted(*Match.C[Early.C.front()].Member);
}

std::vector<Finding> checkFieldOrder(const Subject &Given) {
  std::vector<Finding> Findings;
  for (const MirrorSightings &Sightings : mirrorsOf(Given.Struct)) {
    std::optional<Finding> Found;
    for (const auto &[Of, Seen] : Sightings.All) {
      const Link *Late =
          Seen->IsRequested && !Seen->Match.IsOpaque ? Seen->Match.firstMisordered() : nullptr;
      if (!Late)
        continue;
      if (!Found) {
        Found = findingOnPair(Given.Struct, *Seen);
        Found->Message = describe(Given.Struct, *Seen, *Late);
        Found->Notes.insert(
            Found->Notes.begin(),
            {Found->Where,
             "C's order is " + namesInOrder(*Of->C, originalOrder(Of->C->Members.size()))});
      }
      addTarget(*Found, Of->target());
    }
    if (Found)
      Findings.push_back(std::move(*Found));
  }
  return Findings;
}

} // namespace cgotidy
