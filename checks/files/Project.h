// The folders that are the user's. Uses are searched for inside them, and
// nothing outside them is ever edited.
#pragma once

#include "checks/files/Inputs.h"

#include "llvm/Support/Path.h"

#include <set>

namespace cgotidy {

class ProjectRoots {
public:
  /// Adds the repository, workspace, module or GOPATH project around a folder,
  /// whichever is largest, or else the folder itself.
  void addAround(llvm::StringRef Folder);

  bool contains(llvm::StringRef Path) const;
  /// In vendor/, third_party/ or Go's module cache.
  bool isVendored(llvm::StringRef Path) const;
  /// Judges the file that a symbolic link leads to.
  bool mayEdit(llvm::StringRef Path) const;

  /// Relative to the root that holds it.
  llvm::StringRef relativePath(llvm::StringRef Path) const;
  const std::vector<std::string> &roots() const { return Roots; }

  /// The project's C and C++ sources and headers, sorted.
  std::vector<std::string> cFiles(Inputs &InputsRead) const;

private:
  std::vector<std::string> Roots;
};

/// The closest folder, at or above this one, that has an entry of this name.
std::optional<std::string> folderWith(llvm::StringRef Name, llvm::StringRef Folder);

bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
bool isCxxFile(llvm::StringRef Path);
bool isHeader(llvm::StringRef Path);
/// A source or header in C, C++ or Objective-C.
bool isCFamilyFile(llvm::StringRef Path);

} // namespace cgotidy
