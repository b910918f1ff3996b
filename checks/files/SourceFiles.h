// The text of files, read once, with unsaved or edited text laid over the disk.
#pragma once

#include "checks/files/Inputs.h"
#include "checks/text/Location.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FileSystem.h"

#include <mutex>

namespace cgotidy {

/// Contents by real, absolute path.
using FileTexts = std::map<std::string, std::string>;

/// A larger source is not read.
constexpr uint64_t MaxFileBytes = uint64_t(256) << 20;

struct LineAndColumn {
  unsigned Line = 0;   // From 1.
  unsigned Column = 0; // From 1, in bytes.
};

class SourceFiles {
public:
  explicit SourceFiles(FileTexts Overlay = {});

  /// Empty for a file that cannot be read. The text lives as long as this object.
  StringRef text(StringRef Path) const;
  StringRef text(StringRef Path, Range Part) const {
    return text(Path).slice(Part.Begin, Part.End);
  }

  LineAndColumn lineAndColumn(const Location &Where) const;
  /// Without its line end.
  StringRef lineAt(const Location &Where) const;

  const FileTexts &overlay() const { return Overlay; }
  /// The text laid over a file, by whichever of the file's names; or null.
  const std::string *overlayOf(StringRef Path) const;
  /// The paths in the folder that have a text laid over them, but no file on disk.
  std::vector<std::string> neverSavedIn(StringRef Folder) const;

  /// Every path that was read or tested through this object, and those given to addInputs().
  Inputs inputs() const;
  void addInputs(const Inputs &More) const;
  bool exists(const Twine &Path) const;
  /// What is on disk at the path when it is first asked for. It is not recorded as an input.
  llvm::ErrorOr<llvm::sys::fs::file_status> status(StringRef Path) const;
  /// A file modified after this moment may have been seen in two versions.
  llvm::sys::TimePoint<> createdAt() const { return CreatedAt; }

private:
  FileTexts Overlay;
  std::map<llvm::sys::fs::UniqueID, std::string> OverlayPaths;
  StringMap<std::vector<std::string>> NeverSavedByFolder;
  llvm::sys::TimePoint<> CreatedAt = std::chrono::system_clock::now();
  mutable std::mutex Guard;
  mutable Inputs InputsRead;
  mutable StringMap<std::string> Texts;
  mutable StringMap<llvm::ErrorOr<llvm::sys::fs::file_status>> Statuses;
  mutable StringMap<std::vector<unsigned>> LineStarts;
};

unsigned startOfLine(StringRef Text, unsigned Offset);
/// The offset of the line's "\r\n" or "\n", or of the end of the text.
unsigned endOfLine(StringRef Text, unsigned Offset);
/// The lines around the offset, up to the blank ones on either side.
Range paragraphAt(StringRef Text, unsigned Offset);
/// The line end that is in use at this offset.
StringRef newlineAt(StringRef Text, unsigned Offset);

inline bool isGoFile(StringRef Path) { return Path.ends_with(".go"); }

/// Replaces a file in one step, so that other runs see all of the new text or none of it. It is for
/// files that cgo-tidy makes, and not for the user's sources.
llvm::Error replaceFile(const std::string &Path, StringRef Text);

/// Resolves symbolic links. A path that does not exist is only made absolute.
std::string realPath(const Twine &Path);

/// realPath() for many files in few folders, each of which is resolved only once.
class RealPaths {
public:
  std::string of(StringRef Path);

private:
  StringMap<std::string> Folders;
};

} // namespace cgotidy
