#include "checks/csource/Gcc.h"
#include "checks/csource/Invocation.h"
#include "checks/system/Compatibility.h"

namespace cgotidy {
namespace {

namespace vfs = llvm::vfs;

class UnsavedFile : public vfs::File {
public:
  UnsavedFile(vfs::Status Described, StringRef Text)
      : Described(std::move(Described)), Text(Text) {}

  llvm::ErrorOr<vfs::Status> status() override { return Described; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &Name, int64_t /*Size*/,
                                                               bool /*IsTerminated*/,
                                                               bool /*IsVolatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Described;
  StringRef Text;
};

class WatchedFileSystem : public vfs::ProxyFileSystem {
public:
  WatchedFileSystem(const SourceFiles &Files, const FileTexts &Ignored, Inputs &InputsRead)
      : ProxyFileSystem(vfs::createPhysicalFileSystem().release()), Files(Files), Ignored(Ignored),
        InputsRead(InputsRead) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Spelled) override {
    const std::string Path = absolute(Spelled);
    // Hide GCC's versions of the headers that Clang has too, since only GCC can read them.
    if (isGccHeaderFolder(llvm::sys::path::parent_path(Path)) &&
        exists(clangResources() + "/include/" + llvm::sys::path::filename(Path)))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    // Each unit looks for each of its headers in many folders.
    const auto OnDisk = Files.status(Path);
    llvm::ErrorOr<vfs::Status> Found =
        OnDisk ? llvm::ErrorOr<vfs::Status>(vfs::Status::copyWithNewName(*OnDisk, Spelled))
               : OnDisk.getError();
    if (const std::string *Text = Files.overlayOf(Path))
      Found = vfs::Status::copyWithNewSize(Found ? *Found : neverSaved(Spelled), Text->size());
    if (Ignored.count(Path) == 0)
      InputsRead.add(!Found                 ? InputKind::Missing
                     : Found->isDirectory() ? InputKind::Folder
                                            : InputKind::File,
                     Path);
    return Found;
  }

  bool exists(const Twine &Path) CGO_TIDY_OVERRIDES_EXISTS {
    return static_cast<bool>(status(Path));
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Path) override {
    const llvm::ErrorOr<vfs::Status> Found = status(Path);
    if (!Found)
      return Found.getError();
    if (const std::string *Text = Files.overlayOf(absolute(Path)))
      return std::make_unique<UnsavedFile>(*Found, *Text);
    // A device or a named pipe may never end.
    if (!Found->isRegularFile() && !Found->isDirectory())
      return std::make_error_code(std::errc::not_supported);
    if (Found->getSize() > MaxFileBytes)
      return std::make_error_code(std::errc::file_too_large);
    return ProxyFileSystem::openFileForRead(Path);
  }

  vfs::directory_iterator dir_begin(const Twine &Folder, std::error_code &Error) override {
    if (const llvm::ErrorOr<vfs::Status> Found = status(Folder); Found && Found->isDirectory())
      InputsRead.add(InputKind::Listing, absolute(Folder));
    return ProxyFileSystem::dir_begin(Folder, Error);
  }

private:
  vfs::Status neverSaved(const Twine &Path) const {
    namespace fs = llvm::sys::fs;
    const fs::UniqueID Id(/*Device=*/UINT64_MAX, llvm::hash_value(absolute(Path)));
    return {Path, Id, {}, 0, 0, 0, fs::file_type::regular_file, fs::all_read};
  }

  std::string absolute(const Twine &Path) const {
    llvm::SmallString<256> Whole;
    Path.toVector(Whole);
    std::ignore = makeAbsolute(Whole);
    return Whole.str().str();
  }

  const SourceFiles &Files;
  const FileTexts &Ignored;
  Inputs &InputsRead;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
watchedFiles(const SourceFiles &Files, const FileTexts &Ignored, Inputs &InputsRead) {
  return llvm::makeIntrusiveRefCnt<WatchedFileSystem>(Files, Ignored, InputsRead);
}

} // namespace cgotidy
