// Gives each call of a small C function that takes a `void *` its own copy of the function's steps.
//
//     void *xrealloc(void *old, size_t size);
//     jobs = xrealloc(jobs, n * sizeof *jobs);
//     ids = xrealloc(ids, n * sizeof *ids);
//
// With one carrier for `old`, the jobs would seem to come back as ids. So such a function, a
// *helper*, is followed once for each call, in a *frame* that has its own parameters, locals,
// callbacks and result. All other code is in frame 0. So is a helper, for the callers that get no
// frame: Go, calls through a pointer, and calls that would need too many steps.

#pragma once

#include "checks/pairing/Linkage.h"

namespace cgotidy {

using Frame = unsigned;

/// One section of a unit, in one frame.
struct FramedCode {
  const CompiledUnit *Unit;
  const Section *Code;
  Linkage::Home Home;
  Frame In = 0;

  ArrayRef<AddressFlow> flows() const {
    return ArrayRef(Unit->Facts->Flows).slice(Code->Flows.Begin, Code->Flows.size());
  }
  ArrayRef<ValueStep> steps() const {
    return ArrayRef(Unit->Facts->Values.Steps).slice(Code->Steps.Begin, Code->Steps.size());
  }
};

struct Frames {
  /// All that a link of the C's steps has to follow.
  std::vector<FramedCode> Code;
  /// The frame of each call that has one, by the caller's frame and home.
  llvm::DenseMap<std::tuple<Frame, Linkage::Home, CallId>, Frame> ByCall;

  /// The frame that a carrier belongs to, where code in this frame and home uses it.
  Frame ownerOf(const Carrier &Slot, Frame In, Linkage::Home Home) const {
    return Slot.Call == EveryCall ? 0
           : Slot.Call == OwnCall ? In
                                  : ByCall.lookup({In, Home, Slot.Call});
  }
};

Frames framesOf(const TargetSnapshot &Snapshot, const Linkage &Symbols);

} // namespace cgotidy
