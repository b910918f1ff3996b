// What `cgo-tidy layout` shows of one struct on one target, in any format.
#pragma once

#include "checks/Analysis.h"

#include "llvm/Support/raw_ostream.h"

namespace cgotidy {

struct LayoutCell {
  std::string Name;
  std::string Type;
  uint64_t Offset = 0;
  uint64_t Size = 0;
  /// Set in C's column.
  const CMember *Member = nullptr;
  std::string GoEquivalent;
  bool IsHole = false;
  bool HasPointers = false;
  bool Disagrees = false;
};

struct LayoutColumn {
  std::string Title;
  uint64_t Size = 0;
  uint64_t Align = 0;
  uint64_t PointerBytes = 0;
  /// The fields and the holes between them, by offset.
  std::vector<LayoutCell> Cells;
  bool SizeDisagrees = false;
  /// Set in a mirror's column.
  const Mirror *Mirrored = nullptr;
};

struct LayoutView {
  const SharedStruct *Struct = nullptr;
  const Target *On = nullptr;
  std::string Place;
  LayoutColumn C;
  /// Unset where cgo cannot translate the struct.
  std::optional<LayoutColumn> Cgo;
  std::vector<LayoutColumn> Mirrors;
  /// Set if some order is better than the one written.
  std::vector<std::string> BestOrder;
  Cost BestCost;
  /// Sentences on the evidence for each pair, ownership and the best order.
  std::vector<std::string> Remarks;

  std::vector<const LayoutColumn *> columns() const;
};

/// TypeName, unless empty, picks one struct by any of its C names or a mirror's.
std::vector<LayoutView> layoutViews(const Analysis &Result, llvm::StringRef TypeName);

/// "24 bytes, aligned to 8, 16 pointer bytes".
std::string summaryOf(const LayoutColumn &Column);
/// A cell's type; in C's column, with the Go equivalent.
std::string typeLabelOf(const LayoutCell &Cell);

void printLayoutsAsText(llvm::ArrayRef<LayoutView> Views, llvm::raw_ostream &Out);
void printLayoutsAsJson(llvm::ArrayRef<LayoutView> Views, llvm::raw_ostream &Out);
void printLayoutsAsSvg(llvm::ArrayRef<LayoutView> Views, llvm::raw_ostream &Out);

} // namespace cgotidy
