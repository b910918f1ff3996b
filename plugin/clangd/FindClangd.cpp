#include "plugin/clangd/FindClangd.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

#include <glob.h>

namespace cgotidy {

using llvm::sys::Process;

static std::string clangdOfVsCode() {
  const std::string Home = Process::GetEnv("HOME").value_or("");
  const std::string Pattern = "{" + Process::GetEnv("XDG_CONFIG_HOME").value_or(Home + "/.config") +
                              "/*," + Home +
                              "/.*-server*/data}/User/globalStorage/"
                              "llvm-vs-code-extensions.vscode-clangd/install/*/clangd_*/bin/clangd";
  glob_t Found = {};
  StringRef Newest;
  if (::glob(Pattern.c_str(), GLOB_BRACE, nullptr, &Found) == 0)
    for (const StringRef Path : ArrayRef(Found.gl_pathv, Found.gl_pathc))
      if (Path.rsplit("/install/").second.compare_numeric(Newest.rsplit("/install/").second) > 0)
        Newest = Path;
  std::string Path = Newest.str();
  ::globfree(&Found);
  return Path;
}

Expected<std::string> findClangd(std::string Chosen, StringRef Self) {
  if (Chosen.empty())
    Chosen = Process::GetEnv("CGO_TIDY_CLANGD").value_or("");
  const StringRef Name = Chosen.empty() ? "clangd" : Chosen.c_str();
  const std::string Folders = Process::GetEnv("PATH").value_or("");
  for (const StringRef Folder : llvm::split(Folders, ':')) {
    const std::string Path = (Name.contains('/') ? Name : Folder + "/" + Name).str();
    if (llvm::sys::fs::can_execute(Path) && !llvm::sys::fs::equivalent(Path, Self))
      return Path;
  }
  if (std::string Downloaded = Chosen.empty() ? clangdOfVsCode() : ""; !Downloaded.empty())
    return Downloaded;
  return llvm::createStringError("cannot find '" + Name +
                                 "', other than this program; install clangd, or set "
                                 "CGO_TIDY_CLANGD or --clangd to its path");
}

} // namespace cgotidy
