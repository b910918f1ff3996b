#include "plugin/writer/FileWriter.h"
#include "test/support/Fixtures.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <thread>

namespace cgotidy::test {
namespace {

ProjectRoots projectOf(const Scratch &Folder) {
  ProjectRoots Roots;
  Roots.addAround(Folder.path());
  return Roots;
}

TEST(FileWriter, ChangesNothingIfOneFileIsReadOnly) {
  const Scratch Project(example());
  Project.shell("chmod a-w weather.h");
  const Outcome Fixed = Project.cgoTidy({"--fix"});
  EXPECT_EQ(Fixed.Status, 2);
  EXPECT_THAT(Fixed.Err, HasSubstr("weather.h': it is read-only; no file was changed"));
  EXPECT_EQ(Project.files(), example());
}

TEST(FileWriter, ChangesNothingIfOneFileDoesNotFit) {
  FileTexts Files = example();
  Files["weather.h"] += "/*" + std::string(1 << 20, ' ') + "*/\n";
  const Scratch Project(Files);
  const Outcome Fixed = Project.run({"prlimit", "--fsize=500000", Program, "--fix"});
  EXPECT_EQ(Fixed.Status, 2);
  EXPECT_THAT(Fixed.Err, HasSubstr("no file was changed"));
  EXPECT_TRUE(Project.files() == Files);
}

TEST(FileWriter, ChangesNothingIfOneFileChangedSinceItWasRead) {
  const Scratch Folder({{"a.h", "a"}, {"b.go", "b"}});
  const SourceFiles Read;
  ASSERT_EQ(Read.text(Folder.path("b.go")), "b");
  Folder.write("b.go", "edited meanwhile");
  EXPECT_THAT(llvm::toString(writeAll({{Folder.path("a.h"), "A"}, {Folder.path("b.go"), "B"}}, Read,
                                      projectOf(Folder))),
              HasSubstr("it changed while it was being checked"));
  EXPECT_EQ(Folder.read("a.h"), "a");
  EXPECT_EQ(Folder.read("b.go"), "edited meanwhile");
}

TEST(FileWriter, RefusesAFileOutsideTheProject) {
  const Scratch Folder(FileTexts{{"../outside.h", "old"}});
  Folder.shell("ln -s ../outside.h link.h");
  EXPECT_THAT(
      llvm::toString(writeAll({{Folder.path("link.h"), "new"}}, SourceFiles(), projectOf(Folder))),
      HasSubstr("outside the project"));
  EXPECT_EQ(Folder.read("../outside.h"), "old");
}

TEST(FileWriter, KeepsModesAndSymbolicLinks) {
  const Scratch Project(example());
  Project.shell("mkdir include && mv weather.h include && ln -s include/weather.h weather.h && "
                "chmod 750 weather.c");
  EXPECT_EQ(Project.cgoTidy({"--fix"}).Status, 0);
  EXPECT_EQ(Project.shell("readlink weather.h && stat -c %a weather.c"),
            "include/weather.h\n750\n");
  EXPECT_EQ(Project.goRun(), ExampleAfter);
}

TEST(FileWriterDeathTest, FinishesBeforeAnInterruptTakesEffect) {
  FileTexts Old;
  for (int Number = 100; Number < 150; ++Number)
    Old[std::to_string(Number) + ".h"] = "old";
  const Scratch Folder(Old);
  FileTexts New;
  for (const auto &[Name, Text] : Old)
    New[Folder.path(Name)] = "new";

  const auto InterruptAfterFirstFile = [&] {
    std::thread Interrupter([&, Writer = pthread_self()] {
      while (Folder.read("100.h") == "old")
        std::this_thread::yield();
      pthread_kill(Writer, SIGTERM);
    });
    llvm::consumeError(writeAll(New, SourceFiles(), projectOf(Folder)));
    Interrupter.join();
  };
  EXPECT_EXIT(InterruptAfterFirstFile(), testing::KilledBySignal(SIGTERM), "");
  FileTexts Left = Folder.files();
  Left.erase("go.mod");
  EXPECT_THAT(Left, testing::Each(testing::Pair(testing::EndsWith(".h"), "new")));
}

TEST(FileWriter, WaitsForNoOtherRun) {
  const Scratch Folder({{"a.h", "a"}, {".cgo-tidy-journal", ""}});
  EXPECT_THAT(
      llvm::toString(writeAll({{Folder.path("a.h"), "A"}}, SourceFiles(), projectOf(Folder))),
      HasSubstr("another run is writing its fixes"));
  EXPECT_EQ(Folder.read("a.h"), "a");
}

TEST(FileWriter, ChangesNothingIfTheJournalDoesNotFit) {
  const Scratch Project(example());
  // A pipe is not held to the limit.
  EXPECT_THAT(Project.shell("prlimit --fsize=10 " + Program + " --fix 2>&1 | cat"),
              HasSubstr("there is no room for it"));
  EXPECT_EQ(Project.files(), example());
}

} // namespace
} // namespace cgotidy::test
