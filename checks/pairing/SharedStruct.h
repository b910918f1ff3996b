// A C struct that Go shares, on every target, with its mirrors.
#pragma once

#include "checks/layout/TypeWalk.h"
#include "checks/pairing/Differences.h"
#include "checks/pairing/Snapshot.h"

#include <list>

namespace cgotidy {

/// Strongest first.
enum class Evidence : uint8_t { Marker, Cast, Structure, Name };

llvm::StringRef evidenceName(Evidence Kind);

struct Mirror {
  const GoType *Type = nullptr;
  const GoDeclaration *Declaration = nullptr;
  Evidence Basis = Evidence::Name;
  /// The line that ties it to C.
  Note Tie;
  FieldMatch Match;

  /// Whether one of the requested packages ties it to C.
  bool IsRequested = false;
  bool IsViewOfC = false;
  bool IsGivenToC = false;
  /// Go code or a containing struct counts on its size.
  bool IsSizeRelied = false;
  Coverage Needed = Coverage::Whole;

  const std::string &name() const {
    return Declaration->Name.empty() || Declaration->IsGeneric ? Type->Name : Declaration->Name;
  }
};

/// One layout of a shared struct. There is one for each target, and more if
/// packages compile it with different flags.
struct Instance {
  const Snapshot *In = nullptr;
  const CType *C = nullptr;
  /// What the preambles declare, and so what cgo translates. It differs from C
  /// only where that is a block of bytes which a C file defines properly.
  const CType *Declared = nullptr;
  std::list<Mirror> Mirrors;

  const GoType &cgo() const { return In->cgo(*Declared); }
  const Target &target() const { return In->On; }
};

enum class Owner : uint8_t { User, Doubtful, Frozen };

struct Ownership {
  Owner Kind = Owner::User;
  /// Why it is not simply the user's.
  std::vector<Note> Reasons;
};

struct SharedStruct {
  const RecordDefinition *Definition = nullptr;
  std::list<Instance> Instances;
  /// The Go code through which it is shared.
  Location SharedAt;
  /// Whether one of the requested packages shares it.
  bool IsRequested = false;
  Ownership Owned;

  const std::string &id() const { return Definition->Type->Id; }
  const std::string &name() const { return Definition->Type->Name; }
};

/// One Go declaration that mirrors a struct, with its sighting in each instance.
struct MirrorSightings {
  struct Sighting {
    const Instance *Of;
    const Mirror *Seen;
  };
  std::vector<Sighting> All;

  const Mirror &first() const { return *All.front().Seen; }
  const std::string &declarationId() const { return first().Type->DeclarationId; }
};

std::vector<MirrorSightings> mirrorsOf(const SharedStruct &Struct);

class SharedStructs {
public:
  explicit SharedStructs(llvm::ArrayRef<std::unique_ptr<Snapshot>> Snapshots);

  /// Makes the struct shared, with all that it holds or points to.
  Instance &share(const CType &Struct, const Snapshot &In, const Location &Where);

  SharedStruct *find(llvm::StringRef Id) const { return ById.lookup(Id); }
  const RecordDefinition *definitionOf(llvm::StringRef Id) const { return Definitions.lookup(Id); }
  /// The real definition of a struct that is declared as bytes; else the struct itself.
  const CType &real(const CType &Struct, const Snapshot &In) const;

  /// Members before the structs that hold them, and otherwise in source order.
  std::vector<SharedStruct *> insideOut();
  const std::list<SharedStruct> &all() const { return Structs; }

private:
  void shareReachable(const CType &Type, const Snapshot &In, const Location &Where);
  Instance &instanceOf(const CType &Struct, const Snapshot &In, const Location &Where);

  std::list<SharedStruct> Structs;
  llvm::StringMap<SharedStruct *> ById;
  llvm::StringMap<const RecordDefinition *> Definitions;
  llvm::DenseMap<const CType *, Instance *> Instances;
  llvm::DenseMap<std::pair<const Snapshot *, llvm::StringRef>, const CType *> RealDefinitions;
  /// For requested packages, and for the others.
  std::array<RecordWalk, 2> Walks;
};

} // namespace cgotidy
