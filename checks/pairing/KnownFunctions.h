// What well-known functions outside the project do with the memory that they get.
#pragma once

#include "checks/source/AddressFlow.h"

namespace cgotidy {

enum class Treatment : uint8_t {
  /// Nothing is known of it.
  Unknown,
  /// It allocates, frees, sorts or prints addresses, whatever the layout.
  Harmless,
  /// The bytes go to or come from a file, a socket, a device or another process.
  Transfers,
  /// It goes through a Go struct's fields in their order.
  WalksFields,
  /// It writes a Go struct's fields by name, in their order.
  ListsKeys,
};

Treatment treatmentOfC(llvm::StringRef Function);
Treatment treatmentOf(const FlowEnd &Carrier);

} // namespace cgotidy
