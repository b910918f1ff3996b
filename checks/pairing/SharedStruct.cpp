#include "checks/pairing/SharedStruct.h"

#include "llvm/ADT/MapVector.h"

namespace cgotidy {

llvm::StringRef evidenceName(Evidence Kind) {
  static constexpr std::array<llvm::StringRef, 4> Names = {"marker", "cast", "structure", "name"};
  return Names[static_cast<size_t>(Kind)];
}

std::vector<Difference> harmfulDifferences(const Instance &Of, const Mirror &Seen) {
  const CType &C = *Of.C;
  std::vector<Difference> Found = differencesOf(C, *Seen.Type, Seen.Match, Seen.Needed);
  if (C.Kind == CKind::Union && Seen.Type->Size > C.Size && Seen.Use.IsStrideRelied)
    return {{Cause::Size}};
  const auto IsPastEnd = [&](const Difference &Next) {
    const bool IsLongerLastStruct = Next.What == Cause::Width && Next.C == &Seen.Match.C.back() &&
                                    Next.C->Member->Type->Kind == CKind::Struct &&
                                    Next.Go->Field->Type->Kind == GoKind::Struct &&
                                    Next.Go->size() > Next.C->size();
    return IsLongerLastStruct || (Next.What == Cause::Size && Seen.Type->Size > C.Size) ||
           (Next.What == Cause::Extra && Next.Go->Offset >= C.Size);
  };
  if (Seen.MayBeLonger && llvm::all_of(Found, IsPastEnd))
    return {};
  return Found;
}

std::vector<MirrorSightings> mirrorsOf(const SharedStruct &Struct) {
  std::map<std::pair<Location, std::string>, MirrorSightings> ByDeclaration;
  for (const Instance &Of : Struct.Instances)
    for (const Mirror &Seen : Of.Mirrors)
      ByDeclaration[{Seen.Declaration->Where, Seen.name()}].All.push_back({&Of, &Seen});
  std::vector<MirrorSightings> Mirrors;
  Mirrors.reserve(ByDeclaration.size());
  for (auto &[Key, Sightings] : ByDeclaration)
    Mirrors.push_back(std::move(Sightings));
  return Mirrors;
}

SharedStructs::SharedStructs(llvm::ArrayRef<std::unique_ptr<Snapshot>> Snapshots) {
  for (const auto &Read : Snapshots) {
    for (const CompiledUnit &Unit : Read->C.Units)
      for (const auto &Entry : Unit.Facts->Records)
        if (Unit.isUsable())
          Definitions.try_emplace(Entry.first(), &Entry.second);
    for (const auto &[Folder, Package] : Read->C.Packages)
      for (const auto &Entry : Package.RealDefinitions)
        RealDefinitions.try_emplace({Read.get(), Entry.first()}, Entry.second);
  }
  for (const auto &Read : Snapshots) {
    for (const GoPackage &Package : Read->Listed.Packages) {
      const CNames &Names = Read->C.Packages.at(Package.Folder).Names;
      for (const CgoFile &File : Package.CgoFiles) {
        for (const CNameUse &Use :
             File.IsActive ? llvm::ArrayRef(File.Names) : llvm::ArrayRef<CNameUse>()) {
          llvm::StringRef Name = Use.Name;
          Name.consume_front("sizeof_");
          if (const auto Meaning = Names.find(Name); Meaning != Names.end())
            shareReachable(*Meaning->second.Type, *Read, {File.Path, Use.Offset});
        }
      }
    }
  }
}

std::vector<const CType *> SharedStructs::recordsBehind(const GoType &Type) const {
  return Type.FromC ? std::vector{Type.FromC} : MirroredBy.lookup(Type.DeclarationId);
}

void SharedStructs::noteMirror(const GoType &Type, const CType &Mirrored) {
  MirroredBy[Type.DeclarationId].push_back(&Mirrored);
}

const CType &SharedStructs::real(const CType &Struct, const Snapshot &In) const {
  const CType *Real = RealDefinitions.lookup({&In, Struct.Id});
  return Real ? *Real : Struct;
}

static bool isSameLayout(const Instance &Known, const CType &C, const GoType &Cgo) {
  const auto IsSameMember = [](const CMember &A, const CMember &B) {
    return A.Name == B.Name && A.BitOffset == B.BitOffset && A.Size == B.Size;
  };
  return Known.C->Size == C.Size && Known.cgo().PointerBytes == Cgo.PointerBytes &&
         llvm::all_of_zip(Known.C->Members, C.Members, IsSameMember);
}

Instance &SharedStructs::instanceOf(const CType &Struct, const Snapshot &In,
                                    const Location &Where) {
  const CType &C = real(Struct, In);
  SharedStruct *&Shared = ById[C.Id];
  if (!Shared) {
    Shared = &Structs.emplace_back();
    Shared->Definition = definitionOf(C.Id);
  }
  const bool IsRequested = In.isRequested(Where);
  if (Shared->SharedAt.File.empty() || (IsRequested && !Shared->IsRequested))
    Shared->SharedAt = Where;
  Shared->IsRequested |= IsRequested;

  Instance *&Known = Instances[&Struct];
  if (!Known) {
    const auto Same = llvm::find_if(Shared->Instances, [&](const Instance &Other) {
      return Other.In == &In && isSameLayout(Other, C, In.cgo(Struct));
    });
    Known = Same != Shared->Instances.end()
                ? &*Same
                : &Shared->Instances.emplace_back(Instance{&In, &C, &Struct, {}});
  }
  return *Known;
}

void SharedStructs::shareReachable(const CType &Type, const Snapshot &In, const Location &Where) {
  Walks[In.isRequested(Where) ? 0 : 1].visit(Type, [&](const CType &Record) {
    // cgo's own helper types are in no file.
    const RecordDefinition *Definition = definitionOf(Record.Id);
    if (Record.Kind == CKind::Struct && Definition && !Definition->Where.File.empty())
      instanceOf(Record, In, Where);
  });
}

Instance &SharedStructs::share(const CType &Struct, const Snapshot &In, const Location &Where) {
  shareReachable(Struct, In, Where);
  return instanceOf(Struct, In, Where);
}

std::vector<SharedStruct *> SharedStructs::insideOut() {
  std::vector<SharedStruct *> Sorted;
  for (SharedStruct &Struct : Structs)
    Sorted.push_back(&Struct);
  llvm::sort(Sorted, [](const SharedStruct *A, const SharedStruct *B) {
    return std::tie(A->Definition->Where, A->id()) < std::tie(B->Definition->Where, B->id());
  });

  std::vector<SharedStruct *> Ordered;
  llvm::StringSet<> Seen;
  const std::function<void(const CType &)> Visit = [&](const CType &Record) {
    if (!Record.isRecord() || !Seen.insert(Record.Id).second)
      return;
    for (const CMember &Member : Record.Members)
      Visit(Member.Type->withoutArrays());
    if (SharedStruct *Struct = find(Record.Id))
      Ordered.push_back(Struct);
  };
  for (const SharedStruct *Struct : Sorted)
    Visit(*Struct->Instances.front().C);
  return Ordered;
}

} // namespace cgotidy
