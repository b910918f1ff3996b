// Gets each Go folder's summary, from the cache or else from the scanner.
//
// A summary is valid while its folder's files are unchanged, and while the folders that it looked
// into keep their *surface*: their declarations, without the bodies of functions. So after an edit
// to a function's body, only that folder is summarized again.

#pragma once

#include "checks/gosource/Scanner.h"
#include "checks/gosource/StandIns.h"

namespace cgotidy {

struct Summary {
  /// The state of one folder at the time when the summary was made.
  struct View {
    std::string Folder;
    std::string Contents;
    /// A digest of the folder's surface. Empty for the summary's own folder, whose Contents must
    /// match.
    std::string Surface;
    /// A digest of the folder's stand-ins, and the folders that its imports lead to.
    uint64_t StandIns = 0;
    std::vector<std::string> Imports = {};
  };

  Answer Facts;
  /// The folders that the summary depends on, starting with its own.
  std::vector<View> Views;
};

class SummaryReader {
public:
  SummaryReader(const Scanner &Go, const ScanScope &Scope, const ImportGraph &Graph,
                const StandInsByFolder &Declarations, const ReadContext &Context);

  using ByFolder = std::map<unsigned, std::shared_ptr<const Summary>>;
  Expected<ByFolder> read(const FolderSet &Folders);

private:
  Summary::View viewOf(const std::string &Folder, std::string Contents, std::string Surface) const;
  std::string keyOf(unsigned Folder, bool IsUnsaved) const;
  bool mayHold(const Summary &Stored) const;
  bool holds(const Summary &Stored) const;
  void findStored(bool IsUnsaved, const FolderSet &Folders, ByFolder &Into);
  std::string keyOfSurface(const std::string &Folder, const std::string &Contents) const;
  void keepSurface(const AnswerView &Seen);
  llvm::Error findSurfaces(const FolderSet &Folders);
  llvm::Error summarize(const FolderSet &Folders, ByFolder &Into);
  llvm::json::Object request(StringRef Command, const FolderSet &Folders) const;

  const Scanner &Go;
  const ScanScope &Scope;
  const ImportGraph &Graph;
  const StandInsByFolder &Declarations;
  const ReadContext &Context;
  std::string Build;
  StringMap<uint64_t> StandInDigests;
  /// The folders that have changed since a stored summary saw them, and their present surfaces.
  FolderSet Changed;
  StringMap<std::string> Surfaces;
};

} // namespace cgotidy
