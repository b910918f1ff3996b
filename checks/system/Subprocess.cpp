#include "checks/system/Subprocess.h"

#include "checks/system/ChildProcess.h"

#include "llvm/Support/FileSystem.h"

#include <future>

namespace cgotidy {

static std::string readToEnd(int Descriptor) {
  llvm::SmallString<0> Bytes;
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(Descriptor, Bytes));
  return Bytes.str().str();
}

llvm::Expected<std::string> runProgram(llvm::ArrayRef<std::string> Command, llvm::StringRef Input) {
  std::unique_ptr<ChildProcess> Child;
  if (llvm::Error Failure = ChildProcess::start(Command, {/*CapturesErrors=*/true}).moveInto(Child))
    return Failure;
  std::future<std::string> Errors = std::async(std::launch::async, [&] {
    writeWhole(Child->input(), Input);
    Child->closeInput();
    return readToEnd(Child->errors());
  });
  std::string Output = readToEnd(Child->output());
  const std::string Complaint = llvm::StringRef(Errors.get()).trim().str();
  if (const int Status = Child->wait(); Status != 0)
    return llvm::createStringError(Complaint.empty() ? "'" + Command[0] + "' ended with status " +
                                                           std::to_string(Status)
                                                     : Complaint);
  return Output;
}

} // namespace cgotidy
