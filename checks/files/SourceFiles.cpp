#include "checks/files/SourceFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace cgotidy {

namespace fs = llvm::sys::fs;

SourceFiles::SourceFiles(FileTexts Overlay) : Overlay(std::move(Overlay)) {
  for (const auto &[Path, Text] : this->Overlay)
    if (fs::UniqueID Id; !fs::getUniqueID(Path, Id))
      OverlayPaths[Id] = Path;
    else
      NeverSavedByFolder[llvm::sys::path::parent_path(Path)].push_back(Path);
}

std::vector<std::string> SourceFiles::neverSavedIn(StringRef Folder) const {
  return NeverSavedByFolder.lookup(Folder);
}

const std::string *SourceFiles::overlayOf(StringRef Path) const {
  if (Overlay.empty())
    return nullptr;
  auto Found = Overlay.find(Path.str());
  if (fs::UniqueID Id;
      Found == Overlay.end() && !fs::getUniqueID(Path, Id) && OverlayPaths.count(Id))
    Found = Overlay.find(OverlayPaths.at(Id));
  return Found == Overlay.end() ? nullptr : &Found->second;
}

StringRef SourceFiles::text(StringRef Path) const {
  if (const auto Found = Overlay.find(Path.str()); Found != Overlay.end())
    return Found->second;
  const std::scoped_lock Lock(Guard);
  const auto [Entry, IsNew] = Texts.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  InputsRead.addAsFound(Path);
  if (fs::file_status Status;
      !fs::status(Path, Status) && fs::is_regular_file(Status) && Status.getSize() <= MaxFileBytes)
    if (const auto Buffer = llvm::MemoryBuffer::getFile(Path))
      Entry->second = (*Buffer)->getBuffer().str();
  return Entry->second;
}

Inputs SourceFiles::inputs() const {
  const std::scoped_lock Lock(Guard);
  return InputsRead;
}

void SourceFiles::addInputs(const Inputs &More) const {
  const std::scoped_lock Lock(Guard);
  InputsRead.add(More);
}

bool SourceFiles::exists(const Twine &Path) const {
  const std::scoped_lock Lock(Guard);
  InputsRead.addAsFound(Path);
  return fs::exists(Path);
}

llvm::ErrorOr<fs::file_status> SourceFiles::status(StringRef Path) const {
  std::unique_lock Lock(Guard);
  if (const auto Known = Statuses.find(Path); Known != Statuses.end())
    return Known->second;
  Lock.unlock();
  fs::file_status Found;
  const std::error_code Error = fs::status(Path, Found);
  Lock.lock();
  return (Error ? Statuses.try_emplace(Path, Error) : Statuses.try_emplace(Path, Found))
      .first->second;
}

LineAndColumn SourceFiles::lineAndColumn(const Location &Where) const {
  const StringRef Text = text(Where.File);
  const std::scoped_lock Lock(Guard);
  std::vector<unsigned> &Starts = LineStarts[Where.File];
  if (Starts.empty()) {
    Starts.push_back(0);
    for (size_t End = Text.find('\n'); End != StringRef::npos; End = Text.find('\n', End + 1))
      Starts.push_back(End + 1);
  }
  const unsigned Line = llvm::upper_bound(Starts, Where.Offset) - Starts.begin();
  return {Line, Where.Offset - Starts[Line - 1] + 1};
}

StringRef SourceFiles::lineAt(const Location &Where) const {
  const StringRef Text = text(Where.File);
  return Text.slice(startOfLine(Text, Where.Offset), endOfLine(Text, Where.Offset));
}

unsigned startOfLine(StringRef Text, unsigned Offset) {
  return Text.take_front(Offset).rfind('\n') + 1;
}

unsigned endOfLine(StringRef Text, unsigned Offset) {
  const size_t End = std::min(Text.find('\n', Offset), Text.size());
  return End > Offset && Text[End - 1] == '\r' ? End - 1 : End;
}

Range paragraphAt(StringRef Text, unsigned Offset) {
  const auto IsBlank = [&](unsigned At) {
    return Text.slice(startOfLine(Text, At), endOfLine(Text, At)).trim().empty();
  };
  unsigned Begin = startOfLine(Text, Offset);
  while (Begin > 0 && !IsBlank(Begin - 1))
    Begin = startOfLine(Text, Begin - 1);
  size_t End = Text.find('\n', Offset);
  while (End != StringRef::npos && !IsBlank(End + 1))
    End = Text.find('\n', End + 1);
  return {Begin, static_cast<unsigned>(std::min(End, Text.size()))};
}

StringRef newlineAt(StringRef Text, unsigned Offset) {
  size_t End = Text.find('\n', Offset);
  if (End == StringRef::npos)
    End = Text.rfind('\n');
  return End != StringRef::npos && Text.take_front(End).ends_with("\r") ? "\r\n" : "\n";
}

llvm::Error replaceFile(const std::string &Path, StringRef Text) {
  return llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
    auto &File = static_cast<llvm::raw_fd_ostream &>(Out);
    (File << Text).flush();
    // A stream that still has an error when it closes ends the program.
    const std::error_code Error = File.error();
    File.clear_error();
    return llvm::errorCodeToError(Error);
  });
}

std::string realPath(const Twine &Path) {
  llvm::SmallString<256> Real;
  if (fs::real_path(Path, Real)) {
    Path.toVector(Real);
    if (!fs::make_absolute(Real))
      llvm::sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
  }
  return Real.str().str();
}

std::string RealPaths::of(StringRef Path) {
  const auto [Folder, Name] = Path.rsplit('/');
  if (fs::file_status Status; Name.empty() || Folder.empty() ||
                              fs::status(Path, Status, /*follow=*/false) ||
                              !is_regular_file(Status))
    return realPath(Path);
  std::string &Real = Folders[Folder];
  if (Real.empty())
    Real = realPath(Folder);
  return (StringRef(Real).rtrim('/') + "/" + Name).str();
}

} // namespace cgotidy
