// A throwaway project on disk, and the real tools run on it.
#pragma once

#include "checks/files/SourceFiles.h"

#include "llvm/Support/JSON.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace cgotidy::test {

using Words = std::vector<std::string>;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The product under test, and the tools of the LLVM that it was built for.
inline const std::string BuildFolder = CGO_TIDY_BUILD_FOLDER;
inline const std::string SourceFolder = CGO_TIDY_SOURCE_FOLDER;
inline const std::string Program = BuildFolder + "/bin/cgo-tidy";
inline const std::string Plugin = BuildFolder + "/lib/libCgoTidy.so";
inline std::string llvmTool(const std::string &Name) { return CGO_TIDY_LLVM_TOOLS "/" + Name; }

struct Outcome {
  int Status = 0;
  std::string Out;
  std::string Err;

  std::string all() const { return Out + Err; }
  llvm::json::Object json() const;
};

/// One finding from `--format json`.
struct Reported {
  std::string Check;
  std::string CType;
  std::string Message;
  std::string File;
  uint64_t Line = 0;
  std::string Fix;
  Words Notes;
  Words Targets;

  /// "CHECK TYPE", the type without "struct ".
  std::string title() const;
};

/// From the output of `--format json`.
std::vector<Reported> findingsIn(const Outcome &Result);

class Scratch {
public:
  /// A go.mod is added unless there is one. An empty go.mod stands for none.
  explicit Scratch(FileTexts Files, const std::string &FolderName = "m");
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  std::string path(const std::string &Name = "") const;
  /// In the temporary folder that holds the project.
  std::string beside(const std::string &Name) const { return Parent + "/" + Name; }
  void write(const std::string &Name, llvm::StringRef Text) const;
  std::string read(const std::string &Name) const;
  /// From must be in the file.
  void replace(const std::string &Name, llvm::StringRef From, llvm::StringRef To) const;
  FileTexts files() const;

  /// Runs in the project's folder. The command may start with VARIABLE=value.
  Outcome run(const Words &Command) const;
  /// Fails the test unless the script succeeds. Returns what it prints.
  std::string shell(const std::string &Script) const;

  Outcome cgoTidy(const Words &Arguments = {}) const;
  /// With every cgo check on, and no compilation database.
  Outcome clangTidy(const Words &Arguments, const Words &Flags = {"-I."}) const;
  /// Fails the test if cgo-tidy could not check.
  std::vector<Reported> findings(const Words &Arguments = {}) const;
  Words titles(const Words &Arguments = {}) const;
  /// What the program in the project's folder prints, without the last line end.
  std::string goRun() const;

  /// Each is NAME=value, for every command.
  Words Variables;

private:
  std::string Parent;
  std::string Root;
};

Words operator+(Words Left, const Words &Right);
std::string textOf(const std::string &Path);
/// By paths relative to the folder.
FileTexts filesUnder(const std::string &Folder);

} // namespace cgotidy::test
