// Each reason for which a fix is dropped, and what the ways in then say.

#include "checks/Verification.h"
#include "checks/Whereabouts.h"
#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

/// No planned fix is known to fail in these ways, so each test spoils a good one.
class Verification : public testing::Test {
protected:
  void SetUp() override {
    const Options Settings =
        llvm::cantFail(parseOptions({}, "", [](llvm::StringRef) { return true; }));
    Asked =
        requestForFile(Project.path("s.h"), Settings, llvm::cantFail(hostTarget()), Project.path());
    Asked.CacheFolder = "";
    Asked.ScannerPath = scannerBeside(Program);
    Asked.OptionsFor = [this](llvm::StringRef) -> const Options & { return Asked.Settings; };
    Result = analyze(Asked);
    ASSERT_EQ(Result->Findings.size(), 1U);
    ASSERT_EQ(Result->Findings[0].FixGrade, Grade::Safe);
  }

  std::vector<Replacement> &edits() { return Result->Fixes[0].Replacements; }

  void append(const std::string &Name, const std::string &Text) {
    const unsigned End = Project.read(Name).size();
    edits().push_back({Project.path(Name), {End, End}, Text});
  }

  /// Why the fix is dropped.
  std::string refusal() {
    EXPECT_THAT(verifyFixes(Asked, *Result).Texts, IsEmpty());
    EXPECT_EQ(Result->Findings[0].FixGrade, Grade::None);
    return Result->Findings[0].Notes.back().Message;
  }

  const Scratch Project{
      Pair{"char a; int64_t n; char b;", "\tA int8\n\tN int64\n\tB int8"}.files()};
  Request Asked;
  std::optional<Analysis> Result;
};

TEST_F(Verification, AcceptsAGoodFix) {
  EXPECT_EQ(verifyFixes(Asked, *Result).Texts.size(), 2U);
  EXPECT_EQ(Result->Findings[0].FixGrade, Grade::Safe);
}

TEST_F(Verification, RefusesCThatWouldNotCompile) {
  append("s.h", "unknown_t broken;\n");
  EXPECT_THAT(refusal(), HasSubstr("would not compile after it: unknown type name 'unknown_t'"));
}

TEST_F(Verification, RefusesGoThatWouldNotTypeCheck) {
  append("s.go", "var n int = \"text\"\n");
  EXPECT_THAT(refusal(), HasSubstr("would not type-check"));
}

TEST_F(Verification, RefusesAFixThatLeavesItsFinding) {
  edits().clear();
  append("s.h", "// no help\n");
  EXPECT_THAT(refusal(), HasSubstr("this would still be found after it"));
}

TEST_F(Verification, RefusesAFixThatCausesABug) {
  llvm::erase_if(edits(), [](const Replacement &Change) { return isGoFile(Change.File); });
  EXPECT_THAT(refusal(), HasSubstr("it would cause this: "));
}

TEST_F(Verification, RefusesAFixThatChangesNothing) {
  edits().clear();
  EXPECT_THAT(refusal(), HasSubstr("no change"));
}

/// The missing field would make a promoted name ambiguous.
FileTexts clashingField() {
  FileTexts Files = Pair{"int32_t id; int32_t count;", "\tID int32"}.files();
  Files["s.go"] +=
      "\ntype T struct{ Count int }\n\ntype Both struct {\n\tS\n\tT\n}\n\nvar _ = Both{}.Count\n";
  return Files;
}

TEST(DroppedFix, IsNotCountedOrOfferedAndSaysWhy) {
  const Scratch Project(clashingField());
  const std::string Why = "no fix: the Go code would not type-check after it";
  const Outcome Checked = Project.cgoTidy();
  EXPECT_THAT(Checked.Out, HasSubstr(Why));
  EXPECT_THAT(Checked.Err, Not(HasSubstr("fixable")));
  EXPECT_THAT(Project.cgoTidy({"--format=sarif"}).Out, Not(HasSubstr("artifactChanges")));
  EXPECT_THAT(Project.cgoTidy({"--diff"}).Err, HasSubstr(Why));
  EXPECT_THAT(Project.cgoTidy({"--fix"}).Out, HasSubstr(Why));
  EXPECT_THAT(Project.clangTidy({"--fix", "s.h"}).Out, HasSubstr(Why));
  EXPECT_EQ(Project.read("s.go"), clashingField().at("s.go"));
}

TEST(DroppedFix, IsNotCountedAmongTheUnsafeEither) {
  FileTexts Files = Pair{"int32_t id;", "\tID int"}.files();
  EXPECT_THAT(Scratch(Files).cgoTidy().Err, HasSubstr("1 fixable with --fix --unsafe-fixes"));
  Files["s.go"] += "\nfunc ID(s *S) int { return s.ID }\n";
  const Outcome Checked = Scratch(Files).cgoTidy();
  EXPECT_THAT(Checked.Out, HasSubstr("no fix: the Go code would not type-check"));
  EXPECT_THAT(Checked.Err, Not(HasSubstr("fixable")));
}

TEST(MadeFix, PrintsItsNotesOnTheOrderOfOutput) {
  const Scratch Project(Pair{"char a; int64_t n; char b;", "\tA int8\n\tN int64\n\tB int8", "",
                             "import \"encoding/json\"\n\nvar Text, _ = json.Marshal(S{})\n\n"}
                            .files());
  const Outcome Fixed = Project.cgoTidy({"--fix"});
  EXPECT_EQ(Fixed.Status, 0);
  EXPECT_THAT(Fixed.Err,
              HasSubstr("note: the fix changes the order of the keys when 'S' is written as JSON"));
}

} // namespace
} // namespace cgotidy::test
