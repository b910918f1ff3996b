#include "checks/files/Project.h"

#include "checks/files/SourceFiles.h"

#include "llvm/Support/FileSystem.h"

namespace cgotidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path[0] == '/');
}

bool isCxxFile(StringRef Path) {
  return llvm::is_contained({".cc", ".cpp", ".cxx", ".C", ".mm", ".hh", ".hpp", ".hxx"},
                            path::extension(Path));
}

bool isHeader(StringRef Path) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx"}, path::extension(Path));
}

bool isCFamilyFile(StringRef Path) {
  return isCxxFile(Path) || isHeader(Path) || Path.ends_with(".c") || Path.ends_with(".m");
}

std::optional<std::string> folderWith(StringRef Name, StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    if (fs::exists(Folder + "/" + Name))
      return Folder.str();
  return std::nullopt;
}

/// In GOPATH a project is src/host/owner/name, or src/name when it has no host.
static std::optional<std::string> gopathProject(StringRef Folder, StringRef Gopath) {
  for (const StringRef Entry : llvm::split(Gopath, ':')) {
    const std::string Sources = realPath(Entry + "/src");
    if (Entry.empty() || Folder == Sources || !isWithin(Folder, Sources))
      continue;
    SmallVector<StringRef> Parts;
    Folder.drop_front(Sources.size() + 1).split(Parts, '/');
    Parts.truncate(std::min<size_t>(Parts.size(), Parts[0].contains('.') ? 3 : 1));
    return Sources + "/" + llvm::join(Parts, "/");
  }
  return std::nullopt;
}

void ProjectRoots::addAround(StringRef Folder, StringRef Gopath) {
  std::string Root = Folder.str();
  const std::optional<std::string> Module = folderWith("go.mod", Folder);
  for (const auto &Candidate : {Module, folderWith("go.work", Folder), folderWith(".git", Folder),
                                Module ? Module : gopathProject(Folder, Gopath)})
    if (Candidate && Candidate->size() < Root.size())
      Root = *Candidate;
  if (contains(Root))
    return;
  llvm::erase_if(Roots, [&](const std::string &Other) { return isWithin(Other, Root); });
  Roots.insert(llvm::lower_bound(Roots, Root), Root);
}

bool ProjectRoots::contains(StringRef Path) const {
  return llvm::any_of(Roots, [&](const std::string &Root) { return isWithin(Path, Root); });
}

StringRef ProjectRoots::relativePath(StringRef Path) const {
  for (const std::string &Root : Roots)
    if (isWithin(Path, Root))
      return Path.drop_front(Root.size()).ltrim('/');
  return Path;
}

bool ProjectRoots::isVendored(StringRef Path) const {
  const StringRef Folders = path::parent_path(relativePath(Path));
  const bool InModuleCache = Path.contains("/pkg/mod/") && Path.contains("@v");
  return InModuleCache || std::any_of(path::begin(Folders), path::end(Folders), [](StringRef Name) {
           return llvm::is_contained(
               {"vendor", "third_party", "third-party", "thirdparty", "3rdparty"}, Name);
         });
}

bool ProjectRoots::mayEdit(StringRef Path) const {
  const std::string Real = realPath(Path);
  return contains(Real) && !isVendored(Real);
}

std::vector<std::string> ProjectRoots::cFiles(Inputs &InputsRead) const {
  std::vector<std::string> Files;
  for (const std::string &Root : Roots) {
    InputsRead.add(InputKind::Listing, Root);
    std::error_code Error;
    for (fs::recursive_directory_iterator Entry(Root, Error, /*follow_symlinks=*/false), End;
         Entry != End; Entry.increment(Error)) {
      const StringRef Path = Entry->path();
      const StringRef Name = path::filename(Path);
      if (Name.starts_with(".") || Name == "testdata" || Name == "node_modules" ||
          Name == "CMakeFiles")
        Entry.no_push();
      else if (Entry->type() == fs::file_type::directory_file)
        InputsRead.add(InputKind::Listing, Path);
      else if (Entry->type() == fs::file_type::regular_file && isCFamilyFile(Name))
        Files.push_back(Path.str());
    }
  }
  llvm::sort(Files);
  return Files;
}

} // namespace cgotidy
