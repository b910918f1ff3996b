// What well-known functions outside the project do with the memory that they get.
#pragma once

#include "checks/source/AddressFlow.h"

namespace cgotidy {

enum class Effect : uint8_t {
  /// Nothing is known of it, so it may depend on any order.
  Unknown,
  /// It allocates, frees, keeps, sorts or compares whole values, whatever their layout.
  Harmless,
  /// It is harmless, as long as it is given the value's whole size.
  CountsBytes,
  /// The bytes go to or come from a file, a socket, a device or another process.
  Transfers,
  /// It goes through a Go struct's fields by their positions.
  WalksFields,
  /// It writes a Go struct's fields by name, in their order.
  ListsKeys,
  /// It prints a Go struct's fields, in their order, for people to read.
  Prints,
  /// It loads a library, or finds a symbol in one.
  Loads,
};

Effect effectOfC(llvm::StringRef Function);
/// For a parameter or a result of a function in either language.
Effect effectOf(const FlowEnd &Slot);

} // namespace cgotidy
