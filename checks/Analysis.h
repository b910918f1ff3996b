// The one analysis behind every way in: a request goes in; findings and fixes come out.
#pragma once

#include "checks/Checks.h"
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

  /// The options for a struct that is reported in this file.
  std::function<const Options &(llvm::StringRef File)> OptionsFor;

  FileTexts Overlay;
  /// Makes fixes of unsafe plans too.
  bool AdoptsUnsafe = false;
  /// Reads the whole project even if no finding calls for it.
  bool IsWide = false;
};

struct Analysis {
  std::unique_ptr<SourceFiles> Files;
  /// Null if nothing could be read.
  std::unique_ptr<Pairing> Paired;
  /// By record id, for each struct that the requested packages share.
  llvm::StringMap<Advice> BestOrders;

  /// Sorted by place.
  std::vector<Finding> Findings;
  std::vector<Fix> Fixes;
  /// What could not be checked. With any, there are no fixes.
  std::vector<Note> Errors;

  size_t PackageCount = 0;
  size_t StructCount = 0;
  size_t MirrorCount = 0;
};

Analysis analyze(const Request &Asked);

/// Takes the fix away from every finding that has it, and tells them why.
void withdrawFix(unsigned Fix, const Note &Why, Analysis &Result);

} // namespace cgotidy
