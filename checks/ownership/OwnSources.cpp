#include "checks/ownership/OwnSources.h"

#include "checks/pairing/Linkage.h"
#include "checks/text/Tokens.h"
#include "checks/text/Words.h"

namespace cgotidy {

namespace path = llvm::sys::path;

static bool isSource(StringRef Path) {
  return (isCFamilyFile(Path) && !isHeader(Path)) ||
         llvm::is_contained({".cu", ".hip"}, path::extension(Path));
}

/// Whether the path looks like that of a mock, a test or an example. Such a file may define the
/// functions of someone else's library, but is not that library's source.
static bool isStandIn(StringRef RelativePath) {
  static const StringSet<> Marks = {"test", "testing", "testdata", "unittest", "mock",
                                    "stub", "fake",    "dummy",    "example",  "sample",
                                    "demo", "fuzz",    "bench",    "benchmark"};
  return llvm::any_of(splitList(RelativePath.lower(), "/_-."), [](StringRef Word) {
    return Marks.contains(Word) || (Word.consume_back("s") && Marks.contains(Word));
  });
}

const std::vector<std::string> &OwnSources::paths() {
  if (Paths)
    return *Paths;
  Paths.emplace();
  StringSet<> Folders;
  for (const std::string &Path : Listing.paths()) {
    if (!isSource(Path) || Project.isVendored(Path) || isStandIn(Project.relativePath(Path)) ||
        Listing.isIgnoredByGit(Path))
      continue;
    Paths->push_back(Path);
    Folders.insert(path::parent_path(Path));
  }
  // A C file in a folder with cgo files belongs to that package, in this build or in another, and
  // not to a library.
  StringSet<> Packages;
  for (const std::string &Path : Listing.paths())
    if (const StringRef Folder = path::parent_path(Path);
        isGoFile(Path) && Folders.contains(Folder) && !Packages.contains(Folder) &&
        Files.text(Path).contains("\"C\""))
      Packages.insert(Folder);
  llvm::erase_if(*Paths, [&](StringRef Path) {
    return isCFamilyFile(Path) && Packages.contains(path::parent_path(Path));
  });
  return *Paths;
}

/// Empty for a declaration that defines nothing for the linker.
static StringRef nameDefinedBy(TokenSpan Code) {
  StringRef Name;
  bool IsExtern = false, HasParameters = false;
  for (size_t Index = 0; Index < Code.size(); ++Index) {
    const Token &Next = Code[Index];
    if (Next.isAnyOf({"static", "typedef"}))
      return "";
    IsExtern |= Next.is("extern");
    const bool FollowsWord = Index > 0 && Code[Index - 1].Kind == TokenKind::Word;
    if (HasParameters && Next.isAnyOf({"{", ":"}) && !Code[Index - 1].is(":") &&
        Index + 1 < Code.size() && !Code[Index + 1].is(":"))
      return Name;
    if (!HasParameters && FollowsWord &&
        (Next.is("=") || (!IsExtern && Next.isAnyOf({"[", ";", ","}))))
      return Code[Index - 1].Text;
    // Macros and attributes have parentheses too, but the function's own come last.
    if (Next.is("operator")) {
      Name = Next.Text;
      HasParameters = true;
    } else if (Next.is("(") && FollowsWord && Name != "operator" &&
               !Code[Index - 1].isAnyOf({"__attribute__", "noexcept", "throw"})) {
      Name = Code[Index - 1].Text;
      HasParameters = true;
    }
    if (Next.opens())
      Index = matchingBracket(Code, Index);
  }
  return "";
}

ArrayRef<std::string> OwnSources::defining(StringRef Symbol) {
  if (!ByName) {
    ByName.emplace();
    for (const std::string &Path : paths()) {
      const StringRef Text = Files.text(Path);
      forEachDeclaration(tokenizeCode(Text), Text, [&](TokenSpan Code) {
        if (const StringRef Name = nameDefinedBy(Code);
            !Name.empty() && !llvm::is_contained((*ByName)[Name], Path))
          (*ByName)[Name].push_back(Path);
      });
    }
  }
  // All of C++'s operators go by one name.
  const auto Found = ByName->find(findName(Symbol, "operator") ? "operator" : unqualified(Symbol));
  return Found == ByName->end() ? ArrayRef<std::string>() : ArrayRef(Found->second);
}

} // namespace cgotidy
