#include "checks/files/Inputs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

namespace cgotidy {

namespace fs = llvm::sys::fs;

void Inputs::add(InputKind Kind, StringRef Path) {
  Keys.insert(static_cast<char>(Kind) + Path.str());
}

void Inputs::add(const Inputs &More) {
  for (const StringRef Key : More.keys())
    Keys.insert(Key);
  IsVolatile |= More.IsVolatile;
}

void Inputs::addAsFound(const Twine &Path) {
  fs::file_status Status;
  add(fs::status(Path, Status)   ? InputKind::Missing
      : fs::is_directory(Status) ? InputKind::Folder
                                 : InputKind::File,
      Path.str());
}

void Inputs::addProgram(StringRef Name) {
  const std::string Folders = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (const StringRef Folder : llvm::split(Folders, ':')) {
    const std::string Path = (Name.contains('/') ? Name : Folder + "/" + Name).str();
    addAsFound(Path);
    if (!fs::can_execute(Path))
      continue;
    // A script, such as a version manager's, may pick a different program each time.
    const auto Start = llvm::MemoryBuffer::getFileSlice(Path, 2, 0);
    IsVolatile |= !Start || (*Start)->getBuffer() == "#!";
    return;
  }
}

} // namespace cgotidy
