#include "checks/csource/CompileDatabase.h"

#include "checks/csource/Flags.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cgotidy {

static std::string databaseIn(llvm::StringRef Folder) {
  return (Folder + "/compile_commands.json").str();
}

std::string findCompileDatabase(llvm::ArrayRef<std::string> Hints, const Project &Home) {
  std::vector<std::string> Folders = Hints;
  llvm::append_range(Folders, Home.roots());
  for (const std::string &Folder : Folders)
    for (const std::string &Candidate : {Folder, Folder + "/build"})
      if (llvm::sys::fs::exists(databaseIn(Candidate)))
        return realPath(Candidate);
  return "";
}

llvm::Expected<std::vector<CompileJob>> readCompileDatabase(llvm::StringRef Folder,
                                                            const Target &On) {
  using namespace clang::tooling;
  std::string Complaint;
  std::unique_ptr<CompilationDatabase> Database = JSONCompilationDatabase::loadFromFile(
      databaseIn(Folder), Complaint, JSONCommandLineSyntax::Gnu);
  if (!Database)
    return llvm::createStringError("cannot read '" + databaseIn(Folder) + "': " + Complaint);
  Database =
      expandResponseFiles(std::move(Database), llvm::vfs::createPhysicalFileSystem().release());

  std::vector<CompileJob> Jobs;
  for (const CompileCommand &Command : Database->getAllCompileCommands()) {
    llvm::SmallString<256> Path(Command.Filename);
    llvm::sys::fs::make_absolute(Command.Directory, Path);
    CompileJob Job;
    Job.File = realPath(Path);
    if (!llvm::sys::fs::exists(Job.File) ||
        !(isCxxFile(Path) || Path.ends_with(".c") || Path.ends_with(".m")))
      continue;
    Job.Flags = layoutFlags(Command.CommandLine, Command.Directory, On);
    llvm::append_range(Job.Flags, targetFlags(On));
    Jobs.push_back(std::move(Job));
  }
  return Jobs;
}

} // namespace cgotidy
