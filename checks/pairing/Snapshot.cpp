#include "checks/pairing/Snapshot.h"

#include "checks/gosource/FactReader.h"

#include "llvm/Support/Path.h"

#include <future>

namespace cgotidy {

const GoPackage *Snapshot::packageOf(llvm::StringRef File) const {
  const llvm::StringRef Folder = llvm::sys::path::parent_path(File);
  const auto Found = llvm::partition_point(
      Listed.Packages, [&](const GoPackage &Package) { return Package.Folder < Folder; });
  return Found != Listed.Packages.end() && Found->Folder == Folder ? &*Found : nullptr;
}

bool Snapshot::isRequested(const Location &InGoFile) const {
  const GoPackage *Package = packageOf(InGoFile.File);
  return Package && Package->IsRequested;
}

bool Snapshot::translates(const CType &Record) const {
  std::vector<const CType *> Stack;
  for (const auto &[Folder, Package] : C.Packages) {
    for (const auto &[Name, Meaning] : Package.Names) {
      Stack.push_back(Meaning.Type);
      llvm::append_range(Stack, Meaning.Type->Signature);
    }
  }
  for (llvm::DenseSet<const CType *> Seen; !Stack.empty();) {
    const CType &Next = *Stack.back();
    Stack.pop_back();
    if (Next.Id == Record.Id)
      return true;
    if (Next.Kind == CKind::Union || !Seen.insert(&Next).second)
      continue;
    if (Next.Element)
      Stack.push_back(Next.Element);
    for (const CMember &Member : Next.Members)
      Stack.push_back(Member.Type);
  }
  return false;
}

static void collectErrors(Snapshot &Read) {
  Read.Errors = Read.Listed.Problems;
  for (const GoPackage &Package : Read.Listed.Packages)
    if (Package.IsRequested)
      llvm::append_range(Read.Errors, Package.Problems);
  for (const Note &Error : Read.Go.SyntaxErrors)
    if (Read.isRequested(Error.Where) &&
        llvm::is_contained(Read.packageOf(Error.Where.File)->GoFiles, Error.Where.File))
      Read.Errors.push_back(Error);
  llvm::append_range(Read.Errors, Read.C.Errors);
}

llvm::Expected<std::unique_ptr<Snapshot>> readSnapshot(const ScanScope &Scope,
                                                       llvm::StringRef DatabaseFolder,
                                                       const Scanner &Go, CSideReader &C,
                                                       const SourceFiles &Files) {
  llvm::Expected<Listing> Listed = Go.list(Scope);
  if (!Listed)
    return Listed.takeError();
  auto Read = std::make_unique<Snapshot>(*Scope.On, std::move(*Listed));
  Read->IsWide = Scope.IsWide;
  Read->C = C.readPreambles(Read->Listed.Packages);

  // The Go side needs only the preambles, so it is read while the other C is.
  std::map<std::string, StandIns> Declarations;
  for (const auto &[Folder, Package] : Read->C.Packages)
    Declarations.try_emplace(Folder, Package.Names, Read->Translator);
  auto Gathering = std::async(std::launch::async, [&]() -> llvm::Expected<llvm::json::Value> {
    if (Declarations.empty())
      return nullptr;
    return Go.gatherFacts(Scope, Read->Listed, Declarations);
  });
  C.readCFiles(Read->Listed.Packages, Read->C);
  if (Scope.IsWide) {
    C.readRest(DatabaseFolder, Read->C);
    Read->Unread = findUnreadUses(Read->C, Files);
  }

  llvm::Expected<llvm::json::Value> Facts = Gathering.get();
  if (!Facts)
    return Facts.takeError();
  Read->Go = readFacts(Answer(&*Facts), Declarations, Read->Translator);
  collectErrors(*Read);
  return Read;
}

} // namespace cgotidy
