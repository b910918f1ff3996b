#include "checks/rewrite/CCode.h"

#include "checks/csource/CgoText.h"

namespace cgotidy {

llvm::StringRef CCode::of(const std::string &File) const {
  if (!isGoFile(File))
    return Files.text(File);
  const auto [Entry, IsNew] = Preambles.try_emplace(File);
  for (const auto &In :
       IsNew ? llvm::ArrayRef(Paired.Snapshots) : llvm::ArrayRef<std::unique_ptr<Snapshot>>())
    if (const GoPackage *Package = In->packageOf(File))
      for (const CgoFile &Candidate : Package->CgoFiles)
        if (Candidate.Path == File)
          Entry->second = preambleText(Files.text(File), Candidate.Preamble);
  return Entry->second;
}

} // namespace cgotidy
