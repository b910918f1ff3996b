// Both sides of a project, read for one target.
#pragma once

#include "checks/csource/CSide.h"
#include "checks/csource/UnreadCode.h"
#include "checks/gosource/GoFacts.h"
#include "checks/gosource/Scanner.h"

namespace cgotidy {

struct Snapshot {
  Snapshot(const Target &On, Listing Found)
      : On(On), Listed(std::move(Found)), Translator(On, Listed.Version) {}

  const Target &On;
  /// The whole project was read, with its tests and its files for other builds.
  bool IsWide = false;
  Listing Listed;
  CSide C;
  GoFacts Go;
  /// Empty unless the whole project was read.
  std::vector<UnreadUse> Unread;
  /// Errors in the requested packages.
  std::vector<Note> Errors;

  const GoType &cgo(const CType &Type) const { return Translator.translate(Type); }
  const GoPackage *packageOf(llvm::StringRef File) const;
  bool isRequested(const Location &InGoFile) const;
  /// Whether cgo gets to this record from some name. It does not look into
  /// unions, or at the signatures of function pointers.
  bool translates(const CType &Record) const;

  /// Remembers its translations, which is no change to what it answers.
  mutable CgoTranslator Translator;
};

/// Fails only if nothing could be read. DatabaseFolder may be empty.
llvm::Expected<std::unique_ptr<Snapshot>> readSnapshot(const ScanScope &Scope,
                                                       llvm::StringRef DatabaseFolder,
                                                       const Scanner &Go, CSideReader &C,
                                                       const SourceFiles &Files);

} // namespace cgotidy
