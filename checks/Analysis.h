// The one analysis behind every way in: a request goes in; findings and fixes come out.
#pragma once

#include "checks/Checks.h"
#include "checks/Report.h"
#include "checks/rewrite/Fixes.h"

namespace cgotidy {

struct Request {
  /// Patterns as for the go command, and the folder that relative ones start from.
  std::vector<std::string> Patterns;
  std::string Folder;
  Project Home;
  std::vector<const Target *> Targets;
  /// False if the one target is only a default.
  bool TargetsAreConfigured = false;
  std::vector<std::string> Tags;
  /// Holds compile_commands.json; may be empty.
  std::string DatabaseFolder;
  std::string ScannerPath;
  /// Empty for no cache.
  std::string CacheFolder;
  std::shared_ptr<Progress> Steps = std::make_shared<Progress>();

  /// The options where the run starts.
  Options Settings;
  /// The options for a struct that is reported in this file.
  std::function<const Options &(llvm::StringRef File)> OptionsFor;

  FileTexts Overlay;
  /// Makes fixes of unsafe plans too.
  bool AdoptsUnsafe = false;
  /// Reads the whole project even if no finding calls for it.
  bool IsWide = false;
};

struct Analysis : Report {
  explicit Analysis(const Request &Asked) : Files(std::make_unique<SourceFiles>(Asked.Overlay)) {}

  std::unique_ptr<SourceFiles> Files;
  /// Null if nothing could be read.
  std::unique_ptr<Pairing> Paired;
  /// By record id, for each struct that the requested packages share.
  llvm::StringMap<Advice> BestOrders;
  /// False if the scanner failed.
  bool IsComplete = true;
};

Analysis analyze(const Request &Asked);
/// For a caller that has a cache over the result's files already.
void analyzeInto(Analysis &Result, const Request &Asked, const Cache &Stored);

} // namespace cgotidy
