// Gives memory that is allocated with no type the types that it is cast to or copied from.
//
//     void *buffer = malloc(64);
//     fill(buffer);                    casts it to a struct rec *
//     write(file, buffer, 64);
//
// No address of a struct rec goes to `write`, and yet its bytes do. So the link assumes that such
// an address is put into `buffer`.

#pragma once

#include "checks/pairing/Frames.h"

namespace cgotidy {

struct LinkedFlow {
  const AddressFlow *Flow;
  Linkage::Home In;
  Frame InFrame;
  /// The number of each end that is a carrier.
  std::optional<unsigned> From, To;
};

struct TypedMemory {
  /// The step by which a call's fresh memory goes into a carrier.
  LinkedFlow Arrival;
  /// A cast to a type that the memory has, or the step of the other end of a copy.
  LinkedFlow Use;
};

std::vector<TypedMemory> typesOfFreshMemory(ArrayRef<LinkedFlow> Steps, size_t CarrierCount,
                                            const Frames &Calls);

} // namespace cgotidy
