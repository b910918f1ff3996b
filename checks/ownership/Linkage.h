// Which functions and variables have their bodies, and their callers, in sight.
#pragma once

#include "checks/pairing/Snapshot.h"

namespace cgotidy {

class Linkage {
public:
  Linkage(const TargetSnapshot &Snapshot, const SourceFiles &Files);

  /// In this build's C, or as a function that Go exports.
  bool hasBody(StringRef Symbol) const;
  /// Or may have, in C that this build leaves out.
  bool hasBodyInOtherBuild(StringRef Symbol) const;
  /// Whether other tags or macros could leave its body out.
  bool hasConditionalBody(StringRef Symbol) const;
  /// Whether it has a body, and no parameter that could hide what it is given.
  bool takesOnlyTypedValues(StringRef Function) const;
  /// Empty unless this build's C has its body.
  StringRef fileOfBody(StringRef Symbol) const;
  /// Empty unless the project declares it.
  StringRef fileOfDeclaration(StringRef Symbol) const;

  /// By Go, or by a translation unit other than its own.
  bool isUsed(StringRef Symbol) const { return Used.contains(Symbol); }
  bool isExportWithoutCaller(StringRef Symbol) const;
  /// Whether a pointer to this type of function could lead to the project's own code only.
  bool hasTargetInSight(StringRef FunctionType) const;

private:
  struct Body {
    const CompiledUnit *Unit = nullptr;
    Location Where;
  };

  void addUnit(const CompiledUnit &Unit);
  bool isInUnreadFile(StringRef Symbol) const;
  const std::vector<Range> &conditionalParts(const std::string &File) const;

  const TargetSnapshot &Snapshot;
  const SourceFiles &Files;
  StringMap<Body> Bodies;
  StringMap<StringRef> Declarations;
  StringSet<> BodiesInOtherBuilds, Exports, Used, TakesUntyped, AddressedTypes, CastTypes;
  mutable std::optional<StringSet<>> WordsInUnreadFiles;
  mutable StringMap<std::vector<Range>> ConditionalParts;
};

/// `name` of C++'s `scope::name`.
StringRef unqualified(StringRef Symbol);

} // namespace cgotidy
