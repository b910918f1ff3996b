// What the rest of the program depends on in each struct's order.
#pragma once

#include "checks/layout/GoType.h"
#include "checks/layout/TypeWalk.h"
#include "checks/source/Location.h"

#include "llvm/ADT/StringMap.h"

#include <map>
#include <set>

namespace cgotidy {

/// Of a C record, or of a hand-written Go struct.
struct Restriction {
  /// The first reason found why no field may move.
  std::optional<Note> Hazard;
  /// Fields that stay where they are, by index.
  std::map<unsigned, Note> Pins;
  /// Fields whose address escapes, and may be used to reach the like fields after them.
  std::set<unsigned> RunStarts;
  /// Where its fields are written out by name, in their order.
  std::optional<Location> KeyOrder;
  /// It has an atomic 64-bit field, which a size that is no multiple of 8 would misalign in an
  /// array.
  bool NeedsAlignedSize = false;
};

/// Keyed by CType::Id and GoType::DeclarationId alike.
class Restrictions {
public:
  const Restriction &of(llvm::StringRef Id) const;
  Restriction &edit(llvm::StringRef Id) { return ById[Id]; }

  /// Forbids reordering this struct alone.
  void forbid(llvm::StringRef Id, const Note &Why);
  /// Also forbids reordering all that the type holds or points to.
  void forbidDeep(const CType &Type, const Note &Why);
  void forbidDeep(const GoType &Type, const Note &Why);

  void pin(const CType &Struct, unsigned Member, const Note &Why) {
    ById[Struct.Id].Pins.try_emplace(Member, Why);
  }
  /// For a field of cgo's type, pins the member that it stands for.
  void pin(const GoType &Struct, unsigned Field, const Note &Why);

private:
  llvm::StringMap<Restriction> ById;
  RecordWalk Forbidden;
  llvm::DenseSet<const GoType *> ForbiddenInGo;
};

} // namespace cgotidy
