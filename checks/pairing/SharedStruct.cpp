#include "checks/pairing/SharedStruct.h"

#include "checks/pairing/HeaderFit.h"

namespace cgotidy {

std::vector<Difference> harmfulDifferences(const CType &C, const GoMirror &Mirror) {
  std::vector<Difference> Found = differencesOf(C, *Mirror.Type, Mirror.Match, Mirror.Needed);
  if (Mirror.Header != HeaderKind::None) {
    fitToHeader(C, Mirror, Found);
    return Found;
  }
  if (C.Kind == CKind::Union && Mirror.Type->Size > C.Size && Mirror.Use.IsStrideRelied)
    return {{Cause::Size}};
  // encoding/binary may leave the end of a single value unread, so a short size is harmless.
  if (Mirror.Type->IsUnpadded && !Mirror.Use.IsGivenToC && !Mirror.Use.IsStrideRelied &&
      Mirror.Type->Size < C.Size)
    llvm::erase_if(Found, [](const Difference &Next) { return Next.What == Cause::Size; });
  const auto IsPastEnd = [&](const Difference &Next) {
    const bool IsLongerLastStruct = Next.What == Cause::Width && Next.C == &Mirror.Match.C.back() &&
                                    Next.C->Member->Type->Kind == CKind::Struct &&
                                    Next.Go->Field->Type->Kind == GoKind::Struct &&
                                    Next.Go->size() > Next.C->size();
    return IsLongerLastStruct || (Next.What == Cause::Size && Mirror.Type->Size > C.Size) ||
           (Next.What == Cause::Extra && Next.Go->Offset >= C.Size);
  };
  if (Mirror.MayBeLonger && llvm::all_of(Found, IsPastEnd))
    return {};
  return Found;
}

std::vector<MirrorSightings> mirrorsOf(const SharedStruct &Struct) {
  std::map<std::pair<Location, std::string>, MirrorSightings> ByDeclaration;
  for (const StructInstance &Instance : Struct.Instances)
    for (const GoMirror &Mirror : Instance.Mirrors)
      ByDeclaration[{Mirror.Declaration->Where, Mirror.name()}].All.push_back({&Instance, &Mirror});
  std::vector<MirrorSightings> Mirrors;
  llvm::move(llvm::make_second_range(ByDeclaration), std::back_inserter(Mirrors));
  return Mirrors;
}

SharedStructs::SharedStructs(SnapshotList Snapshots) {
  for (const auto &Snapshot : Snapshots) {
    for (const CompiledUnit &Unit : Snapshot->C.usableUnits())
      for (const auto &Entry : Unit.Facts->Records)
        Definitions.try_emplace(Entry.first(), &Entry.second);
    for (const auto &Unit : Snapshot->C.SystemHeaders)
      for (const auto &Entry : Unit->Records)
        Definitions.try_emplace(Entry.first(), &Entry.second);
    for (const auto &[Folder, Package] : Snapshot->C.Packages)
      for (const auto &Entry : Package.RealDefinitions)
        RealDefinitions.try_emplace({Snapshot.get(), Entry.first()}, Entry.second);
  }
  for (const auto &Snapshot : Snapshots)
    Snapshot->forEachTypeNamed([&](const CType &Type, const CgoFile &File, unsigned Offset) {
      if (File.IsActive)
        shareReachable(Type, *Snapshot, {File.Path, Offset});
    });
}

bool SharedStructs::isHeldByAnother(StringRef Id) const {
  return !Id.empty() && llvm::any_of(Definitions, [&](const auto &Entry) {
    return llvm::any_of(Entry.second->Type->Members,
                        [&](const CMember &Member) { return Member.Type->Id == Id; });
  });
}

std::vector<const CType *> SharedStructs::recordsBehind(const GoType &Type) const {
  return Type.FromC ? std::vector{Type.FromC} : MirroredBy.lookup(Type.DeclarationId);
}

const CType &SharedStructs::real(const CType &Struct, const TargetSnapshot &Snapshot) const {
  const CType *Real = RealDefinitions.lookup({&Snapshot, Struct.Id});
  return Real ? *Real : Struct;
}

static bool isSameLayout(const StructInstance &Known, const CType &C, const GoType &Cgo) {
  const auto IsSameMember = [](const CMember &A, const CMember &B) {
    return A.Name == B.Name && A.BitOffset == B.BitOffset && A.Size == B.Size;
  };
  return Known.C->Size == C.Size && Known.cgo().PointerBytes == Cgo.PointerBytes &&
         llvm::all_of_zip(Known.C->Members, C.Members, IsSameMember);
}

StructInstance &SharedStructs::shareAlone(const CType &Struct, const TargetSnapshot &Snapshot,
                                          const Location &Where) {
  const CType &C = real(Struct, Snapshot);
  SharedStruct *&Shared = ById[C.Id];
  if (!Shared) {
    Shared = &Structs.emplace_back();
    Shared->Definition = definitionOf(C.Id);
    assert(Shared->Definition && "a shared struct is defined in a usable unit");
  }
  const bool IsRequested = Snapshot.isRequested(Where);
  if (Shared->SharedAt.File.empty() || (IsRequested && !Shared->IsRequested))
    Shared->SharedAt = Where;
  Shared->IsRequested |= IsRequested;

  StructInstance *&Known = Instances[&Struct];
  if (!Known) {
    const auto Same = llvm::find_if(Shared->Instances, [&](const StructInstance &Other) {
      return Other.Snapshot == &Snapshot && isSameLayout(Other, C, Snapshot.cgo(Struct));
    });
    Known = Same != Shared->Instances.end()
                ? &*Same
                : &Shared->Instances.emplace_back(StructInstance{&Snapshot, &C, &Struct, {}});
  }
  return *Known;
}

void SharedStructs::shareReachable(const CType &Type, const TargetSnapshot &Snapshot,
                                   const Location &Where) {
  Walks[Snapshot.isRequested(Where) ? 0 : 1].visit(Type, [&](const CType &Record) {
    // cgo's own helper types are in no file.
    const RecordDefinition *Definition = definitionOf(Record.Id);
    if (Definition && !Definition->Where.File.empty() &&
        (Record.Kind == CKind::Struct || !Definition->Names.empty()))
      shareAlone(Record, Snapshot, Where);
  });
}

StructInstance &SharedStructs::share(const CType &Struct, const TargetSnapshot &Snapshot,
                                     const Location &Where) {
  shareReachable(Struct, Snapshot, Where);
  return shareAlone(Struct, Snapshot, Where);
}

std::vector<const SharedStruct *> SharedStructs::byPlace() const {
  std::vector<const SharedStruct *> Sorted;
  llvm::append_range(Sorted, llvm::make_pointer_range(Structs));
  llvm::sort(Sorted, [](const SharedStruct *A, const SharedStruct *B) {
    return std::tie(A->Definition->Where, A->id()) < std::tie(B->Definition->Where, B->id());
  });
  return Sorted;
}

std::vector<SharedStruct *> SharedStructs::insideOut() const {
  std::vector<SharedStruct *> Ordered;
  StringSet<> Visited;
  const std::function<void(const CType &)> Visit = [&](const CType &Record) {
    SharedStruct *Struct = find(Record.Id);
    if (!Record.isRecord() || !Visited.insert(Struct ? Struct->id() : Record.Id).second)
      return;
    for (const CMember &Member : Record.Members)
      Visit(Member.Type->withoutArrays());
    if (Struct)
      Ordered.push_back(Struct);
  };
  for (const SharedStruct *Struct : byPlace())
    Visit(*Struct->Instances.front().C);
  return Ordered;
}

} // namespace cgotidy
