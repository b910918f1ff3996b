#include "checks/source/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <array>

namespace cgotidy {

static std::string contentsOf(llvm::StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

llvm::Expected<std::string> runProgram(llvm::ArrayRef<std::string> Command, llvm::StringRef Input) {
  const llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName(Command[0]);
  if (!Program)
    return llvm::createStringError("'" + Command[0] + "' is not on PATH");

  std::array<llvm::SmallString<128>, 3> Streams;
  std::array<llvm::FileRemover, 3> Removers;
  std::error_code Error;
  for (size_t Index = 0; Index < Streams.size() && !Error; ++Index)
    if (Error = llvm::sys::fs::createTemporaryFile("cgo-tidy", "", Streams[Index]); !Error)
      Removers[Index].setFile(Streams[Index]);
  if (!Error)
    Error = llvm::sys::writeFileWithEncoding(Streams[0], Input);
  if (Error)
    return llvm::createStringError("cannot write a temporary file: " + Error.message());

  const std::vector<llvm::StringRef> Arguments(Command.begin(), Command.end());
  std::string Failure;
  if (llvm::sys::ExecuteAndWait(*Program, Arguments, std::nullopt,
                                {Streams[0].str(), Streams[1].str(), Streams[2].str()}, 0, 0,
                                &Failure) == 0)
    return contentsOf(Streams[1]);
  const std::string Complaint = llvm::StringRef(contentsOf(Streams[2])).trim().str();
  return llvm::createStringError(Complaint.empty() ? "'" + Command[0] + "' failed: " + Failure
                                                   : Complaint);
}

} // namespace cgotidy
