#include "checks/rewrite/FileWriter.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <list>
#include <unistd.h>

namespace cgotidy {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error failure(llvm::StringRef Path, const llvm::Twine &Why) {
  return llvm::createStringError("cannot write '" + Path + "': " + Why + "; no file was changed");
}

llvm::Error checkWritable(const std::string &Path, const SourceFiles &Read) {
  fs::file_status Status;
  if (const std::error_code Error = fs::status(Path, Status))
    return failure(Path, Error.message());
  // The mode is asked too, because root may write to anything.
  if (!fs::can_write(Path) || (Status.permissions() & fs::all_write) == 0)
    return failure(Path, "it is read-only");
  const auto Contents = llvm::MemoryBuffer::getFile(Path);
  const auto Modified = Status.getLastModificationTime();
  if (!Contents || (*Contents)->getBuffer() != Read.text(Path) ||
      (Read.createdAt() < Modified && Modified <= std::chrono::system_clock::now()))
    return failure(Path, "it changed while it was being checked");
  return llvm::Error::success();
}

class InterruptsHeld {
public:
  InterruptsHeld() {
    sigset_t Interrupts;
    sigemptyset(&Interrupts);
    for (const int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      sigaddset(&Interrupts, Signal);
    pthread_sigmask(SIG_BLOCK, &Interrupts, &Before);
  }
  InterruptsHeld(const InterruptsHeld &) = delete;
  InterruptsHeld &operator=(const InterruptsHeld &) = delete;
  ~InterruptsHeld() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before;
};

/// A complete copy beside the file that it is to replace. It is removed unless installed.
class StagedFile {
public:
  explicit StagedFile(std::string Destination) : Destination(std::move(Destination)) {}
  StagedFile(const StagedFile &) = delete;
  StagedFile &operator=(const StagedFile &) = delete;
  ~StagedFile() {
    if (!Path.empty())
      std::ignore = fs::remove(Path);
  }

  std::error_code write(llvm::StringRef Text) {
    fs::file_status Status;
    int Descriptor = -1;
    if (const std::error_code Error = fs::status(Destination, Status))
      return Error;
    if (const std::error_code Error = fs::createUniqueFile(
            llvm::sys::path::parent_path(Destination) + "/.cgo-tidy-%%%%%%%%", Descriptor, Path))
      return Error;
    llvm::raw_fd_ostream Stream(Descriptor, /*shouldClose=*/true);
    Stream << Text;
    Stream.flush();
    // Only root may give a file away; anyone else's copy is their own.
    std::ignore = fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup());
    std::error_code Error = fs::setPermissions(Descriptor, Status.permissions());
    if (::fsync(Descriptor) != 0)
      Error = {errno, std::generic_category()};
    Stream.close();
    Error = Stream.has_error() ? Stream.error() : Error;
    Stream.clear_error();
    return Error;
  }

  std::error_code install() {
    const std::error_code Error = fs::rename(Path, Destination);
    if (!Error)
      Path.clear();
    return Error;
  }

  const std::string &destination() const { return Destination; }

private:
  std::string Destination;
  llvm::SmallString<256> Path;
};

} // namespace

llvm::Error writeAll(const FileTexts &New, const SourceFiles &Read, const Project &Home) {
  const InterruptsHeld UntilDone;
  // The old texts are staged too, so that going back needs no room on the disk.
  std::list<StagedFile> Forward;
  std::list<StagedFile> Back;
  for (const auto &[Path, Text] : New) {
    if (!Home.mayEdit(Path))
      return failure(Path, "it is outside the project");
    std::error_code Error = Forward.emplace_back(realPath(Path)).write(Text);
    if (Error || (Error = Back.emplace_back(realPath(Path)).write(Read.text(Path))))
      return failure(Path, Error.message());
  }
  for (const auto &[Path, Text] : New)
    if (llvm::Error Refusal = checkWritable(Path, Read))
      return Refusal;

  size_t Installed = 0;
  for (StagedFile &Next : Forward) {
    if (const std::error_code Error = Next.install()) {
      for (auto Old = Back.begin(); Installed > 0; ++Old, --Installed)
        std::ignore = Old->install();
      return failure(Next.destination(), Error.message());
    }
    ++Installed;
  }
  return llvm::Error::success();
}

} // namespace cgotidy
