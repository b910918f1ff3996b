// Runs each case through cgo-tidy and clang-tidy, and holds every fix to the
// same rules: it builds, it behaves as before, and a second run is clean.

#include "test/cases/Case.h"
#include "checks/Options.h"

#include "llvm/Support/FileSystem.h"

namespace cgotidy::test {
namespace {

using testing::UnorderedElementsAreArray;

class Trial {
public:
  explicit Trial(const Case &Given)
      : Given(Given), Project(Given.files(), Given.one("folder", "m")) {
    if (Given.has("setup"))
      Project.shell(Given.one("setup"));
  }

  void throughCommandLine() const {
    const Words Arguments = splitList(Given.one("args"), " ");
    const Outcome Checked = Project.cgoTidy(Words{"--format", "json"} + Arguments);
    const std::vector<Reported> Found = findingsIn(Checked);
    EXPECT_THAT(statuses(), Contains(std::to_string(Checked.Status))) << Checked.all();
    if (Checked.Status != 2) {
      EXPECT_EQ(Checked.Status, Found.empty() ? 0 : 1);
    }
    judgeFindings(Found);
    const std::string Text =
        Given.has("says") || Given.has("hides") ? Project.cgoTidy(Arguments).all() : "";
    for (const std::string &Wanted : Given.all("says"))
      EXPECT_THAT(Text, HasSubstr(Wanted));
    for (const std::string &Unwanted : Given.all("hides"))
      EXPECT_THAT(Text, Not(HasSubstr(Unwanted)));
    if (Given.has("fix"))
      judgeFix(Given.one("fix"), [&] { return Project.cgoTidy(Arguments + Words{"--fix"}); });
    if (Given.one("fix") == "applied") {
      EXPECT_THAT(Project.titles(Arguments), UnorderedElementsAreArray(Given.all("left")));
    }
    judgeAbsent();
  }

  void throughClangTidy() const {
    const Words Line = splitList(Given.one("tidy"), " ");
    const Words Sources(Line.begin() + 1, Line.end());
    const Outcome Checked = Project.clangTidy(Sources);
    EXPECT_EQ(Checked.Status, 0) << Checked.all();
    std::set<std::string> Fired;
    std::set<std::string> Wanted;
    for (const llvm::StringRef Output : llvm::split(Checked.Out, '\n'))
      if (Output.contains("warning: "))
        Fired.insert(Output.rsplit('[').second.drop_back().str());
    for (const std::string &Title : wanted())
      Wanted.insert(Title.substr(0, Title.find(' ')));
    if (Given.has("want")) {
      EXPECT_EQ(Fired, Wanted) << Checked.all();
    }
    judgeFix(Line.front(), [&] { return Project.clangTidy(Sources + Words{"--fix"}); });
    judgeAbsent();
  }

private:
  Words statuses() const { return splitList(Given.one("exit", "0 1"), " "); }

  /// Code for a newer Go than the one on PATH can be checked, but not built.
  bool canBuild() const {
    const auto Minor = [](llvm::StringRef Version) {
      return std::stoi(Version.split('.').second.str());
    };
    return !Given.has("go") ||
           Minor(Project.shell("cd / && go env GOVERSION")) >= Minor(Given.one("go"));
  }

  std::set<std::string> wanted() const {
    const Words Lines = Given.all("want");
    std::set<std::string> Titles(Lines.begin(), Lines.end());
    Titles.erase("nothing");
    return Titles;
  }

  void judgeFindings(const std::vector<Reported> &Found) const {
    std::set<std::string> Titles;
    std::set<std::string> Grades;
    std::set<std::string> Marked;
    Words Said;
    for (const Reported &Next : Found) {
      const std::string Place = Next.Check + " " + Next.File + ":" + std::to_string(Next.Line);
      Given.marked().count(Place) > 0 ? Marked.insert(Place) : Titles.insert(Next.title());
      Grades.insert(Next.Fix);
      Said = Said + Words{Next.Message} + Next.Notes;
    }
    EXPECT_EQ(Marked, Given.marked());
    if (Given.has("want") || !Marked.empty()) {
      EXPECT_EQ(Titles, wanted()) << llvm::join(Said, "\n");
    }
    if (Given.has("grade")) {
      EXPECT_THAT(Grades, ElementsAre(Given.one("grade"))) << llvm::join(Said, "\n");
    }
    if (Given.one("fix", "any") != "any") {
      EXPECT_EQ(Grades.count("safe") > 0, Given.one("fix") == "applied") << llvm::join(Said, "\n");
    }
    for (const std::string &Text : Given.all("note"))
      EXPECT_THAT(Said, Contains(HasSubstr(Text)));
  }

  std::string buildAndRun() const {
    if (Given.has("run"))
      return llvm::join(splitList(Project.shell(Given.one("run")), " \t\n"), " ");
    const auto IsTest = [](const auto &File) {
      return llvm::StringRef(File.first).contains("_test.");
    };
    // Running builds the root folder's package, and so spares a second link.
    const bool HasPackagesBelow = llvm::any_of(Given.files(), [](const auto &File) {
      return isGoFile(File.first) && llvm::StringRef(File.first).contains('/');
    });
    if (llvm::any_of(Given.files(), IsTest))
      Project.shell("go test -vet=off ./...");
    else if (HasPackagesBelow || !Given.has("before"))
      Project.shell("go build -o /dev/null ./...");
    return Given.has("before") ? Project.goRun() : "";
  }

  void judgeFix(const std::string &Mode, llvm::function_ref<Outcome()> Fix) const {
    if (Given.has("before") && canBuild()) {
      EXPECT_EQ(buildAndRun(), Given.one("before"));
    }
    const FileTexts Old = Project.files();
    const Words WasUnformatted = splitList(Project.run({"gofmt", "-l", "."}).Out, "\n");
    const Outcome Fixed = Fix();
    EXPECT_THAT(statuses() + Words{"0"}, Contains(std::to_string(Fixed.Status))) << Fixed.all();
    const FileTexts New = Project.files();
    if (Mode != "any") {
      EXPECT_EQ(New != Old, Mode == "applied") << Fixed.all();
    }
    for (const std::string &Name : Given.all("untouched"))
      EXPECT_EQ(New.at(Name), Old.at(Name));
    if (New == Old)
      return;
    EXPECT_THAT(splitList(Project.shell("gofmt -l ."), "\n"), testing::IsSubsetOf(WasUnformatted));
    judgeText(New);
    EXPECT_EQ(buildAndRun(), Given.one("after", Given.one("before")));
  }

  void judgeText(const FileTexts &New) const {
    for (const std::string &Name : Given.all("crlf"))
      EXPECT_EQ(llvm::StringRef(New.at(Name)).count("\r\n"), llvm::count(New.at(Name), '\n'));
    for (const std::string &Name : Given.all("bom"))
      EXPECT_THAT(New.at(Name), testing::StartsWith("\xEF\xBB\xBF"));
    for (const std::string &Line : Given.all("keeps")) {
      const auto [Name, Text] = llvm::StringRef(Line).split(' ');
      EXPECT_THAT(llvm::join(splitList(New.at(Name.str()), " \t\r\n"), " "), HasSubstr(Text.str()));
    }
  }

  void judgeAbsent() const {
    for (const std::string &Name : Given.all("absent"))
      EXPECT_FALSE(llvm::sys::fs::exists(Project.path(Name))) << Name;
  }

  const Case &Given;
  Scratch Project;
};

class CaseTest : public testing::TestWithParam<std::string> {};

TEST_P(CaseTest, Holds) {
  const Case Given(SourceFolder + "/test/cases/" + GetParam() + ".txtar");
  ASSERT_TRUE(Given.has("want") || Given.has("fix") || Given.has("exit") || !Given.marked().empty())
      << "the case asserts nothing";
  Trial(Given).throughCommandLine();
  if (Given.has("tidy")) {
    SCOPED_TRACE("through clang-tidy");
    Trial(Given).throughClangTidy();
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, CaseTest, testing::ValuesIn(caseNames()), [](const auto &Info) {
  std::string Name = Info.param;
  std::replace_if(Name.begin(), Name.end(), std::not_fn(llvm::isAlnum), '_');
  return Name;
});

} // namespace
} // namespace cgotidy::test
