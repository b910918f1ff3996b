// A mirror taken apart: its fields, each tied to the C member that it has to
// stay level with, and without the padding between them.
#pragma once

#include "checks/pairing/SharedStruct.h"
#include "checks/report/Grade.h"

namespace cgotidy {

struct MirrorPart {
  ArrangedField Field;
  unsigned Member = 0;
  /// From the member's offset to the field's.
  int64_t Distance = 0;
  /// Zero-size fields that came right before it, and may be there to align it.
  std::vector<ArrangedField> Markers;
};

struct MirrorParts {
  /// Zero-size fields that go before all others.
  std::vector<ArrangedField> Leading;
  std::vector<MirrorPart> Parts;
  std::vector<ArrangedField> Padding;
  /// Fields for which C has no member.
  std::vector<unsigned> Extras;
  /// The first and last of members that one field stands for.
  std::vector<std::pair<unsigned, unsigned>> Spans;
};

MirrorParts takeApart(const CType &C, const GoType &Go, const FieldMatch &Match);

Arrangement unchangedFields(const GoType &Struct);

/// Retypes, adds and removes parts until only padding can be amiss.
void repairParts(const MirrorSighting &Sighting, ArrayRef<Difference> Differences,
                 const FieldMatch &Match, const SourceFiles &Files, MirrorParts &Parts,
                 Grading &Graded);

} // namespace cgotidy
