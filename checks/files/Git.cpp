#include "checks/files/Git.h"

#include "checks/system/ChildProcess.h"

namespace cgotidy {

Expected<std::string> listWithGit(StringRef Repository, StringRef Folder,
                                  ArrayRef<std::string> Flags) {
  std::vector<std::string> Command = {"env", "-u", "GIT_DIR", "-u", "GIT_INDEX_FILE"};
  // A repository can name programs for git to run. This command would start a
  // file system monitor, and a transport to fetch what a partial clone lacks.
  Command.insert(Command.end(), {"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "git", "-C",
                                 Folder.str(), "--work-tree=" + Repository.str(), "--no-pager",
                                 "-c", "core.fsmonitor=", "ls-files", "-z"});
  llvm::append_range(Command, Flags);
  Expected<ProgramOutput> Output = runProgram(Command);
  if (!Output)
    return Output.takeError();
  return std::move(Output->Out);
}

} // namespace cgotidy
