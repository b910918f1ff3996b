#include "checks/files/Inputs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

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

std::string findProgram(StringRef Name) {
  const llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Name);
  return Path && fs::can_execute(*Path) ? *Path : "";
}

void Inputs::addProgram(StringRef Name) {
  add(InputKind::Program, Name);
  // A script, such as a version manager's, may pick a different program each time.
  if (const std::string Path = findProgram(Name); !Path.empty()) {
    const auto Start = llvm::MemoryBuffer::getFileSlice(Path, 2, 0);
    IsVolatile |= !Start || (*Start)->getBuffer() == "#!";
  }
}

} // namespace cgotidy
