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

/// What the mirror's file can refer to.
struct GoFileImports {
  bool C = false;
  bool Unsafe = false;
};

GoFileImports importsOf(StringRef GoText);

/// A type that is right on every target, where Go has one. Nothing for a
/// struct or a union that holds pointers, which bytes would hide.
std::optional<ArrangedField> fieldTypeFor(const CMember &Member, const GoFileImports &Imports,
                                          const TargetSnapshot &Snapshot);

/// In the style of the mirror's other fields.
std::string fieldNameFor(const CMember &Member, const GoMirror &Style);

} // namespace cgotidy
