#include "checks/rewrite/CCode.h"

#include "checks/csource/CgoText.h"

namespace cgotidy {

StringRef CCode::of(const std::string &File) const {
  if (!isGoFile(File))
    return Files.text(File);
  const auto [Entry, IsNew] = Preambles.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  for (const auto &Snapshot : Pairing.Snapshots)
    if (const GoPackage *Package = Snapshot->packageOf(File); Package && Package->cgoFileAt(File))
      Entry->second = preambleText(Files.text(File), Package->cgoFileAt(File)->Preamble);
  return Entry->second;
}

} // namespace cgotidy
