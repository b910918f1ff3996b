#include "checks/files/Git.h"

#include "checks/files/Project.h"
#include "checks/system/ChildProcess.h"

namespace cgotidy {

Expected<std::string> ignoredByGit(StringRef Folder) {
  const std::optional<std::string> Repository = folderWith(".git", Folder);
  if (!Repository)
    return "";
  std::vector<std::string> Command = {"env", "-u", "GIT_DIR", "-u", "GIT_INDEX_FILE"};
  // A repository can name programs for git to run. This command would start a
  // file system monitor, and a transport to fetch what a partial clone lacks.
  Command.insert(Command.end(),
                 {"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "git", "-C", Folder.str(),
                  "--work-tree=" + *Repository, "--no-pager", "-c", "core.fsmonitor=", "ls-files",
                  "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  Expected<ProgramOutput> Output = runProgram(Command);
  if (!Output)
    return Output.takeError();
  return std::move(Output->Out);
}

} // namespace cgotidy
