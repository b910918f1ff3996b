// The ways in which a struct's bytes cross with no cast to say what they are.
#pragma once

#include "checks/pairing/Reach.h"

namespace cgotidy {

class RawUses {
public:
  RawUses(const TargetSnapshot &Snapshot, const Reaches &Reached);

  /// The way by which a Go struct's address goes to C as a `void *`, or null.
  const Reach *payloadOf(const GoType &Go) const { return Payloads.lookup(Go.DeclarationId); }
  /// The way by which it goes to encoding/binary, or null.
  const Reach *codingOf(const GoType &Go) const { return Codings.lookup(Go.DeclarationId); }
  /// Whether Go takes the record's size from C, or handles its memory as bytes.
  bool isSeenAsBytes(const CType &C) const { return SeenAsBytes.contains(C.Id); }

private:
  StringMap<const Reach *> Payloads;
  StringMap<const Reach *> Codings;
  StringSet<> SeenAsBytes;
};

/// The type as encoding/binary lays it out.
const GoType &withoutPadding(const GoType &Type, TypeArena &Arena);

} // namespace cgotidy
