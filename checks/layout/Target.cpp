#include "checks/layout/Target.h"

#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace cgotidy {

ArrayRef<GoTarget> allTargets() {
  static const GoTarget Targets[] = {
      {"linux", "amd64", "x86_64-linux-gnu", 8, 8, 8, "libc6-dev-amd64-cross", "x86_64-linux-gnu"},
      {"linux", "arm64", "aarch64-linux-gnu", 8, 8, 8, "libc6-dev-arm64-cross",
       "aarch64-linux-gnu"},
      {"linux", "386", "i686-linux-gnu", 4, 4, 4, "libc6-dev-i386-cross", "i686-linux-gnu"},
      {"linux", "arm", "armv7-linux-gnueabihf", 4, 4, 8, "libc6-dev-armhf-cross",
       "arm-linux-gnueabihf"},
      {"linux", "riscv64", "riscv64-linux-gnu", 8, 8, 8, "libc6-dev-riscv64-cross",
       "riscv64-linux-gnu"},
      {"linux", "s390x", "s390x-linux-gnu", 8, 8, 8, "libc6-dev-s390x-cross", "s390x-linux-gnu"},
      {"windows", "amd64", "x86_64-w64-mingw32", 8, 4, 8, "mingw-w64-x86-64-dev",
       "x86_64-w64-mingw32"},
      {"windows", "386", "i686-w64-mingw32", 4, 4, 8, "mingw-w64-i686-dev", "i686-w64-mingw32"},
      {"darwin", "arm64", "arm64-apple-macos11", 8, 8, 8, "", ""},
      {"darwin", "amd64", "x86_64-apple-macos11", 8, 8, 8, "", ""},
      // One set of mingw-w64's headers serves every processor.
      {"windows", "arm64", "aarch64-w64-mingw32", 8, 4, 8, "mingw-w64-x86-64-dev",
       "x86_64-w64-mingw32"},
      {"freebsd", "amd64", "x86_64-unknown-freebsd14", 8, 8, 8, "", ""},
      {"linux", "ppc64le", "powerpc64le-linux-gnu", 8, 8, 8, "libc6-dev-ppc64el-cross",
       "powerpc64le-linux-gnu"},
  };
  return Targets;
}

static llvm::Error unknownTarget(StringRef Name) {
  std::vector<std::string> Names;
  for (const GoTarget &Known : allTargets())
    Names.push_back(Known.name());
  return llvm::createStringError("unknown target '" + Name + "'; the targets are " +
                                 llvm::join(Names, ", "));
}

Expected<const GoTarget *> targetNamed(StringRef Name) {
  for (const GoTarget &Known : allTargets())
    if (Known.name() == Name)
      return &Known;
  return unknownTarget(Name);
}

Expected<const GoTarget *> targetForTriple(StringRef Triple) {
  const llvm::Triple Wanted(llvm::Triple::normalize(Triple));
  for (const GoTarget &Known : allTargets()) {
    const llvm::Triple Candidate(llvm::Triple::normalize(Known.Triple));
    const bool SameArch =
        Candidate.getArch() == Wanted.getArch() || (Candidate.isARM() && Wanted.isThumb());
    const bool SameOS =
        Candidate.getOS() == Wanted.getOS() || (Candidate.isMacOSX() && Wanted.isMacOSX());
    if (SameArch && SameOS)
      return &Known;
  }
  return unknownTarget(Triple);
}

const GoTarget *hostTarget() {
  static const GoTarget *const Host =
      llvm::expectedToOptional(targetForTriple(llvm::sys::getProcessTriple())).value_or(nullptr);
  return Host;
}

} // namespace cgotidy
