#include "test/support/Case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace cgotidy::test {

Case::Case(const std::string &Name) {
  static const llvm::Regex DirectiveLine("^([a-z]+): (.*)$");
  const std::string Text = textOf(SourceFolder + "/test/cases/" + Name + ".txtar");
  std::string *File = nullptr;
  std::string LineEnd;
  for (llvm::StringRef Line : llvm::split(llvm::StringRef(Text).drop_back(), '\n')) {
    llvm::SmallVector<llvm::StringRef, 3> Parts;
    if (Line.starts_with("-- ") && Line.ends_with(" --")) {
      const std::string Path = Line.drop_front(3).drop_back(3).str();
      File = &(Files[Path] = llvm::is_contained(all("bom"), Path) ? "\xEF\xBB\xBF" : "");
      LineEnd = llvm::is_contained(all("crlf"), Path) ? "\r\n" : "\n";
    } else if (File) {
      *File += Line.str() + LineEnd;
    } else if (DirectiveLine.match(Line, &Parts)) {
      EXPECT_THAT(
          (Words{"want", "left",      "note",  "grade",  "args",  "fix",    "before", "after",
                 "tidy", "untouched", "keeps", "absent", "setup", "folder", "crlf",   "bom",
                 "run",  "exit",      "says",  "go",     "hides", "frozen", "env"}),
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

bool Case::needsRealTools() const {
  const auto NeedsThem = [](const auto &Directive) {
    return !llvm::is_contained({"want", "note", "grade", "args", "fix", "frozen"}, Directive.first);
  };
  return one("fix", "none") != "none" || llvm::any_of(Directives, NeedsThem);
}

void Case::expectFindings(const std::vector<Reported> &Findings) const {
  EXPECT_TRUE(has("want") || has("exit") || !Findings.empty()) << "the case asserts nothing";
  std::set<std::string> Titles;
  std::set<std::string> Grades;
  Words Texts;
  for (const Reported &Found : Findings) {
    Titles.insert(Found.title());
    Grades.insert(Found.Fix);
    Texts = Texts + Words{Found.Message} + Found.Notes;
  }
  SCOPED_TRACE(llvm::join(Texts, "\n"));
  if (has("want")) {
    EXPECT_THAT(Titles, testing::UnorderedElementsAreArray(one("want") == "nothing" ? Words()
                                                                                    : all("want")));
  }
  if (has("grade")) {
    EXPECT_THAT(Grades, ElementsAre(one("grade")));
  }
  if (one("fix", "any") != "any") {
    EXPECT_EQ(Grades.count("safe") > 0, one("fix") == "applied");
  }
  for (const std::string &Text : all("note"))
    EXPECT_THAT(Texts, Contains(HasSubstr(Text)));
}

Words caseNames(bool NeedRealTools) {
  Words Names;
  for (const auto &[Path, Text] : filesUnder(SourceFolder + "/test/cases"))
    if (llvm::StringRef Name = Path;
        Name.consume_back(".txtar") && Case(Name.str()).needsRealTools() == NeedRealTools)
      Names.push_back(Name.str());
  return Names;
}

std::string testNameOf(const testing::TestParamInfo<std::string> &Info) {
  std::string Name = Info.param;
  std::replace_if(Name.begin(), Name.end(), std::not_fn(llvm::isAlnum), '_');
  return Name;
}

} // namespace cgotidy::test
