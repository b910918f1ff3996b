// The places where Go code lives, and the places where its C flags come from.

#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

const Pair Reorderable{"char a; int64_t n; char b;", "\tA int8\n\tN int64\n\tB int8"};

FileTexts withoutModule(FileTexts Files) { return with(std::move(Files), {{"go.mod", ""}}); }

std::string importerOf(const std::string &Path) {
  return "package app\n\nimport m \"" + Path + "\"\n\nvar V = m.S{1, 2, 3}\n";
}

TEST(ProjectKind, BareFolder) {
  const Scratch Project(withoutModule(example()));
  EXPECT_EQ(Project.titles(), ExampleTitles);
  EXPECT_THAT(Project.clangTidy({"weather.h"}).Out, HasSubstr("[cgo-field-order]"));
}

TEST(ProjectKind, WorkspaceHasItsOtherModulesLiteralsKeyed) {
  const Scratch Project(withoutModule(with(under("lib", Reorderable.files()),
                                           {{"go.work", "go 1.19\n\nuse (\n\t./lib\n\t./app\n)\n"},
                                            {"lib/go.mod", "module example.com/lib\n\ngo 1.19\n"},
                                            {"app/go.mod", "module example.com/app\n\ngo 1.19\n"},
                                            {"app/app.go", importerOf("example.com/lib")}})));
  EXPECT_THAT(Project.titles(), ElementsAre("cgo-padding s"));
  EXPECT_EQ(Project.run({"env", "-C", "lib", Program, "--fix"}).Status, 0);
  EXPECT_THAT(Project.read("app/app.go"), HasSubstr("m.S{A: 1, N: 2, B: 3}"));
}

TEST(ProjectKind, GopathHasItsOtherPackagesLiteralsKeyed) {
  const std::string Home = "src/example.com/owner/project";
  const Scratch Project(
      withoutModule(with(under(Home + "/lib", Reorderable.files()),
                         {{Home + "/app/app.go", importerOf("example.com/owner/project/lib")}})));
  EXPECT_EQ(Project
                .run({"env", "-C", Home + "/lib", "GO111MODULE=off", "GOPATH=" + Project.path(),
                      Program, "--fix"})
                .Status,
            0);
  EXPECT_THAT(Project.read(Home + "/app/app.go"), HasSubstr("m.S{A: 1, N: 2, B: 3}"));
}

TEST(ProjectKind, PatternsPickPackages) {
  const Scratch Project(with(under("one", Reorderable.files()),
                             under("two/deep", Pair{"long id; void *p;"}.files())));
  EXPECT_THAT(Project.titles({"./one"}), ElementsAre("cgo-padding s"));
  EXPECT_THAT(Project.titles({"example.com/m/two/..."}), ElementsAre("cgo-pointer-order s"));
  EXPECT_THAT(Project.titles({"./two"}), IsEmpty());
}

TEST(ProjectKind, BindingInASiblingModuleIsFoundThroughGoPackages) {
  const FileTexts Both = Reorderable.files();
  const Scratch Project(withoutModule({{"c/s.h", Both.at("s.h")},
                                       {"go/s.go", Both.at("s.go")},
                                       {"go/go.mod", "module example.com/binding\n\ngo 1.19\n"}}));
  Project.replace("go/s.go", "// #include", "// #cgo CFLAGS: -I${SRCDIR}/../c\n// #include");
  EXPECT_THAT(Project.clangTidy({"c/s.h"}).all(), HasSubstr("set cgo.GoPackages"));
  Project.write("c/.clang-tidy", "CheckOptions: {cgo.GoPackages: ../go}");
  EXPECT_THAT(Project.run({"env", "-C", "c", Program}).Out, HasSubstr("[cgo-padding]"));
  EXPECT_THAT(Project.clangTidy({"--fix", "c/s.h"}).Out, HasSubstr("[cgo-padding]"));
  EXPECT_THAT(Project.read("c/s.h"), Not(HasSubstr(Reorderable.Members)));
  EXPECT_THAT(Project.read("go/s.go"), Not(HasSubstr(Reorderable.Fields)));
}

TEST(ProjectKind, DatabaseBringsInSourcesWithTheirOwnFlags) {
  const Scratch Project(with(
      Reorderable.files(), {{"tools/dump.c", "#include HEADER\nstruct s sample = {1, 2, 3};\n"}}));
  Project.write("out/compile_commands.json",
                compileCommands(Project, {"tools/dump.c"}, {"-I.", "-DHEADER=<s.h>"}));
  EXPECT_EQ(Project.cgoTidy({"-p", "out", "--fix"}).Status, 0);
  EXPECT_THAT(Project.read("tools/dump.c"), HasSubstr("{.a = 1, .n = 2, .b = 3}"));
}

const Pair NeedsFlag{"WIDE n;", "\tN int32"};

TEST(CFlags, ComeFromTheEnvironment) {
  const Scratch Project(NeedsFlag.files());
  EXPECT_EQ(Project.run({"CGO_CFLAGS=-O2 -DWIDE=int32_t", Program}).Status, 0);
  EXPECT_EQ(Project.run({"CGO_CPPFLAGS=-DWIDE=int64_t", Program}).Status, 1);
}

TEST(CFlags, ComeFromPkgConfig) {
  const Scratch Project(NeedsFlag.files());
  Project.replace("s.go", "// #include", "// #cgo pkg-config: wide\n// #include");
  for (const auto &[Type, Status] : {std::pair{"int32_t", 0}, {"int64_t", 1}}) {
    Project.write("../pc/wide.pc",
                  std::string("Name: wide\nDescription: -\nVersion: 1\nCflags: -DWIDE=") + Type);
    EXPECT_EQ(Project.run({"PKG_CONFIG_PATH=" + Project.beside("pc"), Program}).Status, Status);
  }
}

TEST(CFlags, ForCxxGoToCxxFiles) {
  const Scratch Project(
      with(Reorderable.files(), {{"glue.cpp", "#include \"s.h\"\nstatic_assert(LEVEL == 2);\n"}}));
  EXPECT_EQ(Project.cgoTidy().Status, 2);
  Project.replace("s.go", "// #include", "// #cgo CXXFLAGS: -DLEVEL=2\n// #include");
  EXPECT_EQ(Project.cgoTidy().Status, 1);
}

} // namespace
} // namespace cgotidy::test
