#include "checks/pairing/Mirrors.h"

namespace cgotidy {

static bool isMissingImport(StringRef TypeError) {
  return TypeError.starts_with("could not import ");
}

static std::string remedyFor(StringRef TypeError, const GoFacts &Facts) {
  // Only the standard library's paths start without a host.
  if (isMissingImport(TypeError) && TypeError.split('/').first.contains('.'))
    return "run 'go mod download'";
  const std::string Needed = "Go 1." + std::to_string(Facts.CodeVersion);
  if (Facts.CodeVersion > Facts.ScannerVersion)
    return "this cgo-tidy was built with Go 1." + std::to_string(Facts.ScannerVersion) +
           " and the code is for " + Needed + ", so build cgo-tidy again with " + Needed +
           " on PATH";
  return "make the package compile";
}

std::vector<Note> findUntypedCasts(const TargetSnapshot &Snapshot, const Reaches &Reached) {
  std::map<Location, std::string> Errors;
  for (const Reach &Path : Reached.All) {
    if (!Path.IsEvidence || Path.From->isCarrier() || Path.To->isCarrier())
      continue;
    const bool StartsUntyped = !Path.From->TypeError.empty();
    const FlowEnd &Untyped = StartsUntyped ? *Path.From : *Path.To;
    const CType *Other = Referent(StartsUntyped ? *Path.To : *Path.From).C;
    const Location &Where = StartsUntyped ? Path.Start : Path.Where;
    if (Untyped.TypeError.empty() || !Other || !Other->isRecord() || !Snapshot.isRequested(Where))
      continue;
    // Another module's pointers are nearly always handles, and far-off objects cookies.
    if (isMissingImport(Untyped.TypeError) && (!Untyped.IsHeldByGo || Path.IsFar))
      continue;
    Errors.try_emplace(Where,
                       "a mirror of '" + Other->Name +
                           "' may be hidden here, since a Go type could not be worked out (" +
                           Untyped.TypeError + "); " + remedyFor(Untyped.TypeError, Snapshot.Go));
  }
  std::vector<Note> Sorted;
  for (const auto &[Where, Message] : Errors)
    Sorted.push_back({Where, Message});
  return Sorted;
}

} // namespace cgotidy
