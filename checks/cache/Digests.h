// Tells whether an input has the same contents, in another checkout or on another machine.
#pragma once

#include "checks/cache/Stamps.h"

namespace cgotidy {

/// The folder that moves with a project, and what tells that project from others.
struct ProjectAnchor {
  /// Empty if results must keep their absolute paths.
  std::string Folder;
  std::string Name;
};

ProjectAnchor anchorAround(StringRef Folder);

class Digester {
public:
  Digester(const SourceFiles &Files, const Stamper &Stamps, StringRef ProjectFolder)
      : Files(Files), Current(Stamps), ProjectFolder(ProjectFolder) {}

  /// Unsettled where the stamp is.
  uint64_t digestOf(StringRef Key) const;

private:
  uint64_t digest(InputKind Kind, const std::string &Path, uint64_t Stamp) const;

  const SourceFiles &Files;
  const Stamper &Current;
  StringRef ProjectFolder;
  mutable std::mutex Guard;
  mutable StringMap<uint64_t> Known;
};

} // namespace cgotidy
