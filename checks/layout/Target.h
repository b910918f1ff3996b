// The platforms that cgo-tidy knows, and the few numbers that layouts need.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cgotidy {

struct GoTarget {
  llvm::StringRef OS;   // GOOS
  llvm::StringRef Arch; // GOARCH
  llvm::StringRef Triple;
  uint64_t WordSize;
  uint64_t LongSize;
  /// The alignment that C gives to int64_t and double inside a struct.
  uint64_t WideAlign;
  /// Debian's package of C library headers, and its folder under /usr.
  llvm::StringRef HeaderPackage;
  llvm::StringRef HeaderFolder;

  std::string name() const { return (OS + "/" + Arch).str(); }
  bool isWindows() const { return OS == "windows"; }
};

llvm::ArrayRef<GoTarget> allTargets();

/// Looks up "GOOS/GOARCH". The error lists the accepted names.
llvm::Expected<const GoTarget *> targetNamed(llvm::StringRef Name);

llvm::Expected<const GoTarget *> targetForTriple(llvm::StringRef Triple);

llvm::Expected<const GoTarget *> hostTarget();

} // namespace cgotidy
