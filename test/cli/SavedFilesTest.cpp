// Files as people save them give the findings and the fix that clean ones give.

#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

std::string replaced(llvm::StringRef Text, llvm::StringRef From, llvm::StringRef To) {
  return llvm::join(llvm::split(Text, From), To);
}

struct Habit {
  std::string Name;
  std::string (*Save)(const std::string &Text, bool IsGo);
};

class SavedFiles : public testing::TestWithParam<Habit> {
protected:
  static FileTexts saved(FileTexts Files) {
    for (auto &[Name, Text] : Files)
      if (Name != "go.mod")
        Text = GetParam().Save(Text, isGoFile(Name));
    return Files;
  }
};

TEST_P(SavedFiles, AreFixedAsCleanOnesAre) {
  const Scratch Clean(example());
  Clean.cgoTidy({"--fix"});
  const Scratch Project(saved(example()));
  EXPECT_EQ(Project.titles(), ExampleTitles);
  EXPECT_EQ(Project.cgoTidy({"--fix"}).Status, 0);
  EXPECT_EQ(Project.files(), saved(Clean.files()));

  const Scratch Hosted(saved(example()));
  const Outcome Fixed = Hosted.clangTidy({"--fix", "weather.c"});
  if (Hosted.files() != Project.files()) {
    EXPECT_THAT(Fixed.Out, HasSubstr("which is not UTF-8; run 'cgo-tidy --fix'"));
  }
}

using Text = const std::string &;

INSTANTIATE_TEST_SUITE_P(
    Habits, SavedFiles,
    testing::Values(
        Habit{"Crlf", [](Text Old, bool) { return replaced(Old, "\n", "\r\n"); }},
        Habit{"ByteOrderMark", [](Text Old, bool) { return "\xEF\xBB\xBF" + Old; }},
        Habit{"Latin1",
              [](Text Old, bool IsGo) { return IsGo ? Old : replaced(Old, "// ", "// \xB0 "); }},
        Habit{"Accents", [](Text Old, bool) { return replaced(Old, "percent", "% relatív 😀"); }},
        Habit{"Tabs", [](Text Old, bool IsGo) { return IsGo ? Old : replaced(Old, "  ", "\t"); }},
        Habit{"NoFinalNewline", [](Text Old, bool) { return Old.substr(0, Old.size() - 1); }}),
    [](const auto &Info) { return Info.param.Name; });

TEST(Paths, WithSpacesAccentsLinksAndSubfoldersChangeNothing) {
  const Scratch Clean(example());
  Clean.cgoTidy({"--fix"});
  for (const char *Script :
       {"$0 --fix", "cd ../link && $0 --fix ./...", "cd sub && $0 --fix ../...",
        "cd / && $0 --fix \"$OLDPWD/../link/...\"",
        "cd ../link/sub && $1 -load=$2 -checks=-*,cgo-* --fix ../weather.c --"}) {
    const Scratch Project(example(), "mes données 1");
    Project.shell("mkdir sub && ln -s \"$PWD\" ../link");
    EXPECT_EQ(Project.run({"bash", "-c", Script, Program, CGO_TIDY_CLANG_TIDY, Plugin}).Status, 0);
    EXPECT_EQ(Project.files(), Clean.files()) << Script;
  }
}

} // namespace
} // namespace cgotidy::test
