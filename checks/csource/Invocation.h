// Runs Clang in this process on one main file.
#pragma once

#include "checks/csource/CUnit.h"
#include "checks/files/Project.h"
#include "checks/files/SourceFiles.h"

#include "clang/Frontend/FrontendAction.h"

namespace cgotidy {

struct Invocation {
  std::string MainFile;
  std::vector<std::string> Flags;
  /// Files that are on no disk, by path. Each text must be followed by a zero byte.
  std::map<std::string, StringRef> InMemory;
  /// Texts that the action puts in place of files.
  FileTexts Remapped;
  /// Errors in the main file from here on are left out.
  size_t QuietFrom = SIZE_MAX;
  /// Where to report an error that has no place of its own.
  Location Fallback;
};

/// Returns the first few errors.
std::vector<Note> invokeClang(const Invocation &Command,
                              std::unique_ptr<clang::FrontendAction> Action,
                              const ProjectRoots &Project, const SourceFiles &Files,
                              Inputs &InputsRead);

} // namespace cgotidy
