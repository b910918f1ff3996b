#include "checks/pairing/Snapshot.h"

namespace cgotidy {

const GoPackage *TargetSnapshot::packageOf(StringRef File) const {
  const StringRef Folder = llvm::sys::path::parent_path(File);
  const auto Found = llvm::partition_point(
      Listing.Packages, [&](const GoPackage &Package) { return Package.Folder < Folder; });
  return Found != Listing.Packages.end() && Found->Folder == Folder ? &*Found : nullptr;
}

bool TargetSnapshot::isRequested(const Location &InGoFile) const {
  const GoPackage *Package = packageOf(InGoFile.File);
  return Package && Package->IsRequested;
}

bool TargetSnapshot::isBuilt(const Location &InGoFile) const {
  return isRequested(InGoFile) &&
         llvm::binary_search(packageOf(InGoFile.File)->GoFiles, InGoFile.File);
}

bool TargetSnapshot::translates(const CType &Record) const {
  std::vector<const CType *> Stack;
  for (const auto &[Folder, Package] : C.Packages) {
    for (const auto &[Name, Meaning] : Package.Names) {
      Stack.push_back(Meaning.Type);
      llvm::append_range(Stack, Meaning.Type->Signature);
    }
  }
  for (llvm::DenseSet<const CType *> Visited; !Stack.empty();) {
    const CType &Next = *Stack.back();
    Stack.pop_back();
    if (Next.Id == Record.Id)
      return true;
    if (Next.Kind == CKind::Union || !Visited.insert(&Next).second)
      continue;
    if (Next.Element)
      Stack.push_back(Next.Element);
    for (const CMember &Member : Next.Members)
      Stack.push_back(Member.Type);
  }
  return false;
}

} // namespace cgotidy
