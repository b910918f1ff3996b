// The catalogue of checks, and what each is given to look at.
#pragma once

#include "checks/Finding.h"
#include "checks/Options.h"

namespace cgotidy {

struct Advice;
struct SharedStruct;
class SharedStructs;
class ValueUses;

constexpr llvm::StringRef FieldOrderCheck = "cgo-field-order";
constexpr llvm::StringRef LayoutMismatchCheck = "cgo-layout-mismatch";
constexpr llvm::StringRef LossyTypeCheck = "cgo-lossy-type";
constexpr llvm::StringRef PaddingCheck = "cgo-padding";
constexpr llvm::StringRef PointerOrderCheck = "cgo-pointer-order";

struct Subject {
  const SharedStruct &Struct;
  /// For a frozen struct, it changes nothing and has no targets.
  const Advice &Best;
  const ValueUses &Uses;
  const Options &Settings;
  const SharedStructs &Structs;
};

/// What would settle a check's findings.
enum class Remedy : uint8_t { None, SortMirror, RepairMirror, Reorder };

struct Check {
  llvm::StringRef Name;
  Remedy SettledBy;
  std::vector<Finding> (*Run)(const Subject &);
  llvm::StringRef Summary;
};

llvm::ArrayRef<Check> allChecks();

std::vector<Finding> checkFieldOrder(const Subject &Given);
std::vector<Finding> checkLayoutMismatch(const Subject &Given);
std::vector<Finding> checkLossyType(const Subject &Given);
std::vector<Finding> checkPadding(const Subject &Given);
std::vector<Finding> checkPointerOrder(const Subject &Given);

} // namespace cgotidy
