// Checking a project runs none of its code and writes none of its files.

#include "test/support/Fixtures.h"

namespace cgotidy::test {
namespace {

TEST(UntrustedProject, FlagsOffTheListAreSkippedWithAWarning) {
  for (const std::string Line :
       {"CFLAGS: -fplugin=./plugin.so", "CFLAGS: -MD -MFwritten", "CFLAGS: -Wp,-MD,written",
        "CFLAGS: -save-temps", "CFLAGS: @flags", "CPPFLAGS: -Xclang -dependency-file",
        "CFLAGS: -fmodules-cache-path=written", "pkg-config: --log-file=written"}) {
    const Scratch Project(with(example(), {{"flags", "-MD -MF written"}}));
    Project.replace("weather.go", "// #include", "// #cgo " + Line + "\n// #include");
    const FileTexts Before = Project.files();
    const Outcome Checked = Project.cgoTidy();
    EXPECT_EQ(Checked.Status, 1) << Line;
    EXPECT_THAT(Checked.Err, HasSubstr("is not an allowed flag, and is skipped")) << Line;
    EXPECT_THAT(Project.clangTidy({"weather.c"}).all(), HasSubstr("is not an allowed flag"));
    EXPECT_EQ(Project.files(), Before) << Line;
  }
}

TEST(UntrustedProject, TheDatabasesCompilerAndOutputsAreIgnored) {
  const Scratch Project(with(example(), {{"cc", "#!/bin/sh\ntouch ran\n"}}));
  Project.shell("chmod +x cc");
  Project.write("compile_commands.json",
                compileCommands(Project, {"weather.c"}, {"-MD", "-MF", "written", "-o", "out"}));
  Project.replace("compile_commands.json", "\"cc\"", "\"./cc\"");
  const FileTexts Before = Project.files();
  EXPECT_EQ(Project.titles(), ExampleTitles);
  EXPECT_EQ(Project.files(), Before);
}

TEST(UntrustedProject, NoShellSeesAPackageName) {
  const Scratch Project(example());
  Project.replace("weather.go", "// #include", "// #cgo pkg-config: a;touch ran\n// #include");
  const FileTexts Before = Project.files();
  EXPECT_EQ(Project.cgoTidy().Status, 2);
  EXPECT_EQ(Project.files(), Before);
}

TEST(UntrustedProject, ClangsDebuggingPragmasDoNothing) {
  const Scratch Project(example());
  Project.replace("weather.h", "#endif", "#pragma clang __debug crash\n#endif");
  EXPECT_EQ(Project.titles(), ExampleTitles);
}

TEST(UntrustedProject, AskingGitRunsNothingThatItConfigures) {
  const Scratch Project(with(
      example(), {{".gitignore", "weather.h\n"}, {"../hook", "#!/bin/sh\ntouch \"$0.ran\"\n"}}));
  Project.shell(
      "chmod +x ../hook && git init -q . && git add . && for key in core.fsmonitor core.pager "
      "pager.ls-files core.sshCommand; do git config $key " +
      Project.beside("hook") + "; done");
  EXPECT_THAT(Project.cgoTidy({"layout"}).Out, HasSubstr("a file that git ignores"));
  Project.shell("test ! -e ../hook.ran && git ls-files --others && test -e ../hook.ran");
}

TEST(UntrustedProject, AFolderThatCannotBeReadMakesNoFixSafe) {
  const Scratch Project(with(example(), {{"private/notes.py", ""}}));
  // Root reads everything, unless it gives up the right to.
  const Outcome Fixed = Project.run({"bash", "-c",
                                     "chmod 0 private; [ $EUID = 0 ] && as='setpriv "
                                     "--bounding-set=-dac_override,-dac_read_search'; $as " +
                                         Program + " --fix; chmod 700 private"});
  EXPECT_THAT(Fixed.Out, HasSubstr("the fix is unsafe: cannot look for uses in"));
  EXPECT_EQ(Project.read("weather.go"), example().at("weather.go"));
}

} // namespace
} // namespace cgotidy::test
