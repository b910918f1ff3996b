#include "checks/files/ProjectFiles.h"

#include "checks/files/FileKinds.h"
#include "checks/files/Git.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cgotidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Prose, pictures and sound, and the settings and indexes of tools that never look inside a
/// struct.
static bool isInertByName(StringRef Name) {
  static const StringSet<> Names = {"readme",
                                    "license",
                                    "licence",
                                    "copying",
                                    "notice",
                                    "authors",
                                    "changes",
                                    "changelog",
                                    "news",
                                    "todo",
                                    "codeowners",
                                    "tags",
                                    "doxyfile",
                                    "doxyfile.in",
                                    "go.mod",
                                    "go.sum",
                                    "go.work",
                                    "go.work.sum",
                                    "compile_commands.json",
                                    "compile_flags.txt",
                                    ".git"};
  static constexpr StringRef Starts[] = {".gitignore",    ".gitattributes", ".gitmodules",
                                         ".clang",        ".golangci",      ".editorconfig",
                                         ".dockerignore", ".pre-commit",    ".cgo-tidy"};
  static constexpr StringRef Ends[] = {
      ".md",   ".markdown", ".mdx", ".rst", ".adoc", ".svg", ".log", ".sarif", ".orig",
      ".bak",  "~",         ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif",   ".tiff",
      ".webp", ".ico",      ".psd", ".pdf", ".mp3",  ".mp4", ".wav", ".ttf"};
  const std::string Lower = Name.lower();
  return Names.contains(Lower) ||
         llvm::any_of(Starts,
                      [&](StringRef Start) { return StringRef(Lower).starts_with(Start); }) ||
         llvm::any_of(Ends, [&](StringRef End) { return StringRef(Lower).ends_with(End); });
}

static bool isInertText(StringRef Name, StringRef Text) {
  const bool IsProse = Name.ends_with(".txt") && Name != "CMakeLists.txt" && !Text.contains('{');
  const bool IsDependencyList = Name.ends_with(".d") && Text.split(':').first.ends_with(".o");
  const bool IsOwnReport = Text.starts_with("{\n  \"findings\"") ||
                           Text.starts_with("{\n  \"structs\"") ||
                           Text.take_front(100).contains("\"cgo-tidy baseline\"");
  return IsProse || IsDependencyList || IsOwnReport;
}

/// A finished program is left out: nothing links against it.
static bool isLibrary(StringRef Name, StringRef Bytes) {
  using llvm::file_magic;
  const file_magic Kind = llvm::identify_magic(Bytes);
  if (Kind == file_magic::elf_shared_object)
    return Name.contains(".so") || !Bytes.take_front(4096).contains("/ld-");
  if (Kind == file_magic::pecoff_executable)
    return !Name.ends_with_insensitive(".exe");
  return llvm::is_contained({file_magic::archive, file_magic::elf_relocatable,
                             file_magic::macho_object,
                             file_magic::macho_dynamically_linked_shared_lib,
                             file_magic::macho_bundle, file_magic::macho_universal_binary,
                             file_magic::coff_object, file_magic::wasm_object, file_magic::bitcode},
                            Kind);
}

void ProjectFiles::addGap(const Twine &What, StringRef Path, const Twine &Why) {
  const Note Gap{{}, (What + " '" + Path + "': " + Why).str()};
  if (!llvm::is_contained(Gaps, Gap) && !IsNotCode(Path.str()))
    Gaps.push_back(Gap);
}

bool ProjectFiles::isLeftOut(const std::string &Folder) {
  const StringRef Name = path::filename(Folder);
  if (llvm::is_contained({".git", ".hg", ".svn", ".jj", ".idea", ".vscode", "CMakeFiles"}, Name) ||
      (llvm::is_contained({"node_modules", "bower_components", ".venv", "venv", ".tox",
                           "site-packages", "__pycache__", ".mypy_cache", ".pytest_cache", ".yarn",
                           ".pnpm-store", ".next", ".gradle", ".terraform", ".cache", "Pods"},
                          Name) &&
       isIgnoredByGit(Folder)))
    return true;
  // Cargo and many other tools mark their caches so.
  if (Ignored.contains(Folder) && Files.exists(Folder + "/CACHEDIR.TAG"))
    return true;
  const bool IsBuildFolder =
      fs::exists(Folder + "/meson-private") ||
      (fs::exists(Folder + "/CMakeCache.txt") && !fs::exists(Folder + "/CMakeLists.txt"));
  if (IsBuildFolder)
    for (const char *Sign : {"/meson-private", "/CMakeCache.txt", "/CMakeLists.txt"})
      Listed.add(InputKind::Presence, Folder + Sign);
  return IsBuildFolder;
}

void ProjectFiles::listFolder(const std::string &Folder) {
  Listed.add(InputKind::FullListing, Folder);
  llvm::append_range(Paths, Files.neverSavedIn(Folder));
  std::error_code Error;
  for (fs::directory_iterator Entry(Folder, Error, /*follow_symlinks=*/false), End;
       !Error && Entry != End; Entry.increment(Error)) {
    if (RoomBehindLink > 0U)
      --*RoomBehindLink;
    if (RoomBehindLink == 0U)
      return;
    const std::string &Path = Entry->path();
    if (path::filename(Path) == ".git" && !RoomBehindLink && !Project.isVendored(Path))
      Repositories.push_back(Folder);
    if (Entry->type() == fs::file_type::directory_file) {
      if (!isLeftOut(Path) && !(RoomBehindLink && Project.contains(realPath(Path))))
        listFolder(Path);
    } else if (Entry->type() == fs::file_type::regular_file || fs::is_regular_file(Path)) {
      Paths.push_back(Path);
    } else if (fs::is_directory(Path)) {
      if (!isLeftOut(Path))
        listLinkedFolder(Path);
    } else if (!fs::exists(Path)) {
      // A dangling link's target may be created later, which would change the result.
      Listed.add(InputKind::Missing, Path);
    }
  }
  if (Error)
    addGap("cannot look for uses in", Folder, Error.message());
}

/// A link may lead to a whole disk, so only so much is listed behind it.
void ProjectFiles::listLinkedFolder(const std::string &Link) {
  constexpr size_t MaxEntries = 10000;
  Listed.add(InputKind::Folder, Link);
  const std::string Real = realPath(Link);
  if (Project.contains(Real) || !Followed.insert(Real).second)
    return;
  if (RoomBehindLink)
    return listFolder(Link);
  const size_t Before = Paths.size();
  RoomBehindLink = MaxEntries;
  listFolder(Link);
  if (std::exchange(RoomBehindLink, std::nullopt) != 0U)
    return;
  Paths.resize(Before);
  // Bazel and Nix leave such links to their output.
  if (!isIgnoredByGit(Link))
    addGap("cannot look for uses in", Link,
           "it links to more than " + Twine(MaxEntries) + " files outside the project");
}

/// A submodule that the project builds on cannot know the project's structs.
static bool isDependency(StringRef Name) {
  return llvm::is_contained(
             {"deps", "dependencies", "extern", "external", "externals", "subprojects"},
             path::filename(path::parent_path(Name))) &&
         path::extension(Name).empty();
}

void ProjectFiles::findMissingFiles(const std::string &Repository) {
  Inputs Asked;
  Asked.add(InputKind::GitMissing, Repository);
  Files.addInputs(Asked);
  Expected<std::string> Missing = missingFromCheckout(Repository);
  if (!Missing) {
    const std::string Why = llvm::toString(Missing.takeError());
    if (Files.exists(Repository + "/.git/info/sparse-checkout"))
      addGap("git does not say what is left out of", Repository, StringRef(Why).split('\n').first);
    return;
  }
  for (const StringRef Name : llvm::split(*Missing, '\0')) {
    const std::string Path = Repository + "/" + Name.str();
    if (!Name.empty() && !isInertByName(path::filename(Name)) && !Project.isVendored(Path + "/.") &&
        !isDependency(Name) && !IsNotCode(Path))
      return addGap("cannot look for uses in", Path, "git tracks it, but it is not checked out");
  }
}

const std::vector<Note> &ProjectFiles::gaps() {
  list();
  for (const std::string &Repository : std::exchange(Repositories, {}))
    findMissingFiles(Repository);
  return Gaps;
}

llvm::Error ProjectFiles::askGit(const std::string &Root) {
  Listed.add(InputKind::GitIgnored, Root);
  Expected<std::string> Output = ignoredByGit(Root);
  if (!Output)
    return Output.takeError();
  for (const StringRef Entry : llvm::split(*Output, '\0'))
    if (!Entry.empty())
      Ignored.insert(Root + "/" + Entry.rtrim('/').str());
  return llvm::Error::success();
}

const std::vector<std::string> &ProjectFiles::paths() {
  list();
  return Paths;
}

void ProjectFiles::list() {
  if (std::exchange(IsListed, true))
    return;
  for (const std::string &Root : Project.roots()) {
    const std::string Why = llvm::toString(askGit(Root));
    listFolder(Root);
    if (!Why.empty() &&
        llvm::any_of(Paths, [](StringRef Path) { return path::filename(Path) == ".gitignore"; }))
      addGap("git does not say what it ignores in", Root, StringRef(Why).split('\n').first);
  }
  llvm::sort(Paths);
  llvm::sort(Gaps);
  llvm::sort(Repositories);
  Files.addInputs(Listed);
}

bool ProjectFiles::isIgnoredByGit(StringRef Path) {
  list();
  for (; !Path.empty(); Path = path::parent_path(Path))
    if (Ignored.contains(Path))
      return true;
  return false;
}

/// Whether git ignores the file and it is data. A very large ignored file counts, since nobody
/// writes that much code by hand and then keeps it out of git.
bool ProjectFiles::isIgnoredData(const std::string &Path) {
  constexpr uint64_t MaxCodeBytes = uint64_t(16) << 20;
  uint64_t Size = 0;
  return isIgnoredByGit(Path) &&
         (llvm::is_contained({FileKind::Data, FileKind::Page}, kindOfFile(Path)) ||
          (!fs::file_size(Path, Size) && Size > MaxCodeBytes));
}

void ProjectFiles::search(function_ref<bool(StringRef)> IsWanted,
                          function_ref<void(const FileContents &)> Visit) {
  Inputs Searched;
  for (const std::string &Path : paths()) {
    const StringRef Name = StringRef(Path).rsplit('/').second;
    if (!IsWanted(Path) || isInertByName(Name) || isIgnoredData(Path) || IsNotCode(Path))
      continue;
    Searched.add(InputKind::File, Path);
    const auto Buffer =
        llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    const std::string *Unsaved = Files.overlayOf(Path);
    if (!Buffer && !Unsaved) {
      addGap("cannot look for uses in", Path, Buffer.getError().message());
      continue;
    }
    StringRef Bytes = Unsaved ? StringRef(*Unsaved) : (*Buffer)->getBuffer();
    std::string Decoded;
    if (const ArrayRef<char> Raw(Bytes.begin(), Bytes.end());
        llvm::hasUTF16ByteOrderMark(Raw) && llvm::convertUTF16ToUTF8String(Raw, Decoded))
      Bytes = Decoded;
    const bool IsBinary = Bytes.take_front(8000).contains('\0');
    if (IsBinary ? !isLibrary(Name, Bytes) || isIgnoredByGit(Path) : isInertText(Name, Bytes))
      continue;
    if (!IsBinary && Bytes.size() > MaxFileBytes)
      addGap("cannot look for uses in", Path, "it is larger than 256 MiB");
    else
      Visit({Path, Bytes, IsBinary});
  }
  Files.addInputs(Searched);
}

} // namespace cgotidy
