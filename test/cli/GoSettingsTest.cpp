// What the go command is told, cgo-tidy is told too.

#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

int statusWith(const Scratch &Project, const Words &Variables, const Words &Arguments = {}) {
  return Project.run(Variables + Words{Program} + Arguments).Status;
}

TEST(GoSettings, OurOwnFlagsAndOptionsWin) {
  const Scratch Project(Pair{"long n;", "\tN int64"}.files());
  EXPECT_EQ(statusWith(Project, {"GOARCH=386"}), 1);
  EXPECT_EQ(statusWith(Project, {"GOARCH=386"}, {"--target=linux/arm64"}), 0);
  Project.replace("s.go", "package", "//go:build extra\n\npackage");
  EXPECT_EQ(statusWith(Project, {"GOARCH=386", "GOFLAGS=-tags=extra"}), 1);
  EXPECT_EQ(statusWith(Project, {"GOARCH=386", "GOFLAGS=-tags=extra"}, {"--tags="}), 0);
  Project.write(".clang-tidy", "CheckOptions: {cgo.BuildTags: other}");
  EXPECT_EQ(statusWith(Project, {"GOARCH=386", "GOFLAGS=-tags=extra"}), 0);
}

TEST(GoSettings, ClangTidyTakesTheTargetFromThemToo) {
  Scratch Project(Pair{"long n;", "\tN int64"}.files());
  Project.Variables = {"GOOS=windows", "GOARCH=amd64"};
  EXPECT_THAT(Project.clangTidy({"s.h"}).Out, HasSubstr("[cgo-layout-mismatch]"));
}

TEST(GoSettings, AChangeByGoEnvIsSeenThroughTheCache) {
  Scratch Project(Pair{"WIDE n;", "\tN int32"}.files());
  Project.Variables = {"GOENV=" + Project.beside("env")};
  for (const auto &[Type, Status] : {std::pair{"int32_t", 0}, {"int64_t", 1}, {"int32_t", 0}}) {
    Project.shell(std::string("go env -w CGO_CPPFLAGS=-DWIDE=") + Type + " && sleep 0.05");
    EXPECT_EQ(Project.cgoTidy().Status, Status);
  }
}

TEST(GoSettings, CCGivesItsArgumentsAndItsMacros) {
  const Scratch Project(
      Pair{"T n;", "\tN int32",
           "#if defined(__clang__) || defined(WIDE) || __STDC_VERSION__ > 201710\n"
           "#define T int64_t\n#else\n#define T int32_t\n#endif\n"}
          .files());
  EXPECT_EQ(statusWith(Project, {"CC=gcc"}), 0);
  EXPECT_EQ(statusWith(Project, {"CC=gcc -DWIDE"}), 1);
  EXPECT_EQ(statusWith(Project, {"CC=" + llvmTool("clang")}), 1);
  Project.write("../newer-gcc", "#!/bin/sh\nexec gcc -std=gnu2x \"$@\"\n");
  Project.shell("chmod +x ../newer-gcc");
  EXPECT_EQ(statusWith(Project, {"CC=" + Project.beside("newer-gcc")}), 1);
}

TEST(GoSettings, PkgConfigRunsInThePackagesFolder) {
  const Scratch Project(under(
      "p", with(Pair{"WIDE n;", "\tN int32"}.files(),
                {{"wide.pc", "Name: wide\nDescription: -\nVersion: 1\nCflags: -DWIDE=int64_t"}})));
  Project.replace("p/s.go", "// #include", "// #cgo pkg-config: ./wide.pc\n// #include");
  EXPECT_EQ(statusWith(Project, {}), 1);
  Project.write("../env", "PKG_CONFIG=no-such-program\n");
  EXPECT_THAT(Project.run({"GOENV=" + Project.beside("env"), Program}).Err,
              HasSubstr("cannot run 'no-such-program'"));
}

TEST(GoSettings, ThoseThatCannotBeFollowedAreNamed) {
  const Scratch Project(Pair{"int n;", "\tN int32"}.files());
  const Outcome Unknown = Project.run({"GOARCH=mips", Program});
  EXPECT_EQ(Unknown.Status, 2);
  EXPECT_THAT(Unknown.Err, HasSubstr("GOOS and GOARCH name an unknown target 'linux/mips'"));
  EXPECT_THAT(Project.run({"GOFLAGS=-no-such-flag", Program}).Err,
              HasSubstr("warning: the go command's settings are not all known: "));
}

TEST(GoSettings, NeitherGoNorACompilerIsNeeded) {
  const Outcome Checked = Scratch(example()).run({"PATH=/nowhere", Program});
  EXPECT_EQ(Checked.Status, 1);
  EXPECT_THAT(Checked.Err, Not(HasSubstr("warning")));
}

} // namespace
} // namespace cgotidy::test
