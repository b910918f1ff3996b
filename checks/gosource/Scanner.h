// Runs the Go program in scanner/ and reads its answers.
#pragma once

#include "checks/facts/GoEnvironment.h"
#include "checks/facts/GoPackage.h"
#include "checks/facts/ReadContext.h"
#include "checks/files/HeaderSources.h"
#include "checks/gosource/Answer.h"
#include "checks/gosource/ImportGraph.h"

#include "llvm/Support/JSON.h"

namespace cgotidy {

/// What to read, and as which build.
struct ScanScope {
  std::string Folder; // What relative patterns start from.
  std::vector<std::string> Patterns;
  std::vector<std::string> Tags;
  const GoTarget *Target = nullptr;
  const GoEnvironment *Environment = nullptr;
  /// From cgo.Mirrors: for each "package.Type", what a marker on it would say.
  std::map<std::string, std::string> Mirrors = {};
  /// If there are any headers to compare with, the packages without cgo are read too.
  HeaderSources Headers = {};
  bool HasCgo = true;
  /// cgo.Frozen or cgo.Owned is set, and so may name a struct of any package.
  bool MayNameAnyStruct = false;
};

struct PackageListing {
  /// The project's packages that use cgo, hold a marker, or are to be compared with headers.
  std::vector<GoPackage> Packages;
  ImportGraph Graph;
  std::vector<Note> Problems;
  /// The nested modules with cgo that a wildcard did not enter.
  std::vector<std::string> LeftOut;
  /// A requested package's text suggests that it hands structs to any system, or to Windows.
  bool CallsSystem = false;
  bool CallsWindows = false;

  /// The folders of all packages, or of those that are wanted.
  FolderSet foldersOf(function_ref<bool(const GoPackage &)> IsWanted = nullptr) const;
};

class Scanner {
public:
  Scanner(std::string Program, const ReadContext &Context)
      : Program(std::move(Program)), Context(Context) {}

  /// A null target stands for the one that the go command would build for.
  Expected<GoEnvironment> environment(StringRef Folder, const GoTarget *Target) const;

  /// Returns Path after building the scanner there with Go's command, unless that was done before.
  Expected<std::string> rebuiltWith(const GoEnvironment &Go, const std::string &Path) const;
  Expected<PackageListing> list(const ScanScope &Scope) const;

  /// What gofmt makes of each text; empty for one that does not parse.
  Expected<std::vector<std::string>> format(const std::vector<std::string> &Texts) const;

  struct Output {
    Answer Answered;
    Answer Read;
    std::vector<Answer> Summaries;
  };
  /// Runs the scanner without the cache, for a caller that stores the parts of an answer itself.
  /// Adds the files that the scanner looked at to Used. The scanner starts without the fields that
  /// Rest gives, and waits for them when it needs them.
  Expected<Output> run(llvm::json::Object Request, Inputs &Used,
                       function_ref<llvm::json::Object()> Rest = nullptr) const;
  /// A request for a command, with the fields that all requests about one build have in common.
  llvm::json::Object request(StringRef Command, const ScanScope &Scope) const;

private:
  Expected<SharedAnswer> ask(llvm::json::Object Request, Inputs Used = {}) const;

  std::string Program;
  const ReadContext &Context;
};

/// Where the scanner is installed, given a file in bin/ or lib/ beside it.
std::string scannerBeside(StringRef InstalledFile);

} // namespace cgotidy
