#include "test/cases/Case.h"

#include "llvm/Support/Regex.h"

namespace cgotidy::test {

Case::Case(const std::string &Path) {
  static const llvm::Regex DirectiveLine("^([a-z]+): (.*)$");
  const std::string Text = textOf(Path);
  std::string *File = nullptr;
  std::string FileName;
  std::string LineEnd;
  for (llvm::StringRef Line : llvm::split(llvm::StringRef(Text).drop_back(), '\n')) {
    llvm::SmallVector<llvm::StringRef, 3> Parts;
    if (Line.starts_with("-- ") && Line.ends_with(" --")) {
      const std::string &Name = FileName = Line.drop_front(3).drop_back(3).str();
      File = &(Files[Name] = llvm::is_contained(all("bom"), Name) ? "\xEF\xBB\xBF" : "");
      LineEnd = llvm::is_contained(all("crlf"), Name) ? "\r\n" : "\n";
    } else if (File) {
      *File += Line.str() + LineEnd;
      if (const llvm::StringRef Check = Line.split("// want ").second; !Check.empty())
        Marked.insert(Check.str() + " " + FileName + ":" +
                      std::to_string(llvm::count(*File, '\n')));
    } else if (DirectiveLine.match(Line, &Parts)) {
      EXPECT_THAT((Words{"want",  "left", "note",      "grade", "args",   "fix",   "before",
                         "after", "tidy", "untouched", "keeps", "absent", "setup", "folder",
                         "crlf",  "bom",  "run",       "exit",  "says",   "go",    "hides"}),
                  Contains(Parts[1].str()));
      Directives.emplace_back(Parts[1], Parts[2]);
    }
  }
  if (has("go"))
    Files.try_emplace("go.mod", "module example.com/m\n\ngo " + one("go") + "\n");
}

Words Case::all(llvm::StringRef Directive) const {
  Words Values;
  for (const auto &[Name, Value] : Directives)
    if (Name == Directive)
      Values.push_back(Value);
  return Values;
}

std::string Case::one(llvm::StringRef Directive, const std::string &Default) const {
  return has(Directive) ? all(Directive).front() : Default;
}

Words caseNames() {
  Words Names;
  for (const auto &[Path, Text] : filesUnder(SourceFolder + "/test/cases"))
    if (llvm::StringRef Name = Path; Name.consume_back(".txtar"))
      Names.push_back(Name.str());
  return Names;
}

} // namespace cgotidy::test
