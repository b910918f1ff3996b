// Gets each Go folder's summary, from the cache or else from the scanner.
//
// A summary is valid while its folder's files are unchanged, and while the folders that it looked
// into keep their *surface*: their declarations, without the bodies of functions. So after an edit
// to a function's body, only that folder is summarized again.

#pragma once

#include "checks/gosource/Scanner.h"
#include "checks/gosource/StandIns.h"

#include <future>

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
  /// The scanner parses a folder while the stand-ins are still being made, and needs them only to
  /// check its types.
  SummaryReader(const Scanner &Go, const ScanScope &Scope, const PackageListing &Listing,
                std::shared_future<StandInsByFolder> Declarations, const ReadContext &Context);

  /// Gets the summaries of those folders that it has not got yet.
  llvm::Error read(FolderSet Folders);
  const Summary &of(unsigned Folder) const { return *Found.at(Folder); }

private:
  using ByFolder = std::map<unsigned, std::shared_ptr<const Summary>>;

  void dropFound(FolderSet &Folders) const;
  uint64_t standInsOf(const std::string &Folder) const;
  std::vector<std::string> importsOf(const std::string &Folder) const;
  std::string keyOf(unsigned Folder, bool IsUnsaved) const;
  bool mayHold(const Summary &Stored) const;
  bool sawSameGo(const Summary &Stored) const;
  bool sawSameC(const Summary &Stored) const;
  void findStored(bool IsUnsaved, const FolderSet &Folders, ByFolder &Into);
  std::string keyOfSurface(const std::string &Folder, const std::string &Contents) const;
  void keepSurface(const AnswerView &Seen);
  llvm::Error findSurfaces(const FolderSet &Folders);
  llvm::Error summarize(const FolderSet &Folders);
  FolderSet listedInSightOf(const FolderSet &Folders) const;
  llvm::json::Object request(StringRef Command, const FolderSet &Folders) const;

  const Scanner &Go;
  const ScanScope &Scope;
  const ImportGraph &Graph;
  /// The folders that get stand-ins.
  FolderSet Listed;
  std::shared_future<StandInsByFolder> Declarations;
  const ReadContext &Context;
  std::string Build;
  ByFolder Found;
  /// The folders that have changed since a stored summary saw them, and their present surfaces.
  FolderSet Changed;
  StringMap<std::string> Surfaces;
};

} // namespace cgotidy
