#include "checks/csource/Flags.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cgotidy {

static const GoTarget *host() { return llvm::expectedToOptional(hostTarget()).value_or(nullptr); }

static std::string crossHeaders(const GoTarget &Target) {
  return ("/usr/" + Target.HeaderFolder + "/include").str();
}

StringRef headerKind(const GoTarget &Target) {
  if (&Target == host())
    return "system";
  return !Target.HeaderFolder.empty() && llvm::sys::fs::exists(crossHeaders(Target) + "/stdlib.h")
             ? "cross"
             : "freestanding";
}

std::string adviceOnHeaders(const GoTarget &Target) {
  if (&Target == host())
    return "";
  if (headerKind(Target) == "cross")
    return "install that library's headers for " + Target.name() +
           ", or add their folder to CGO_CPPFLAGS";
  if (Target.HeaderPackage.empty())
    return "only Clang's freestanding headers are here for " + Target.name() +
           "; add '-isystem SDK/usr/include' to CGO_CPPFLAGS";
  return "only Clang's freestanding headers are here for " + Target.name() +
         "; on Debian, install " + Target.HeaderPackage.str();
}

std::vector<std::string> targetFlags(const GoTarget &Target) {
  if (&Target == host())
    return {};
  std::vector<std::string> Flags = {("--target=" + Target.Triple).str(), "-nostdlibinc"};
  if (headerKind(Target) == "freestanding")
    Flags.emplace_back("-ffreestanding");
  else
    Flags.push_back("-idirafter" + crossHeaders(Target));
  // As Debian's cross compilers do: these headers are the same on every Linux.
  if (headerKind(Target) == "cross" && Target.OS == "linux")
    Flags.emplace_back("-idirafter/usr/include");
  return Flags;
}

static std::string inFolder(StringRef Folder, StringRef Path) {
  return llvm::sys::path::is_absolute(Path) ? Path.str() : (Folder + "/" + Path).str();
}

/// Headers such as glibconfig.h describe the machine that they were built for.
static bool isHostOnlyFolder(StringRef Path, const GoTarget &Target) {
  return host() && &Target != host() && Path.contains(("/" + host()->HeaderFolder + "/").str());
}

static bool isPortable(StringRef Flag) {
  static const llvm::Regex Portable(
      "^(-ansi|-pthread|-fopenmp|-fblocks|-fobjc-arc|-f(pic|PIC)|-m(no-)?ms-bitfields|"
      "-fpack-struct(=[0-9]+)?|--?std=[a-z0-9+:]+|"
      "-f(no-)?((un)?signed-char|short-enums|short-wchar|ms-extensions|gnu89-inline|exceptions|"
      "rtti))$");
  return Portable.match(Flag);
}

static const llvm::Regex &optionWithValue() {
  static const llvm::Regex WithValue("^(-D|-U|-Wp,-D|-Wp,-U|-I|-F|-isystem|-iquote|-idirafter|"
                                     "-isysroot|--sysroot=?|-include|-imacros|-x)(.*)$");
  return WithValue;
}

std::vector<std::string> flagsNotAllowed(ArrayRef<std::string> Flags) {
  // These bear only on warnings and on the code that a compiler would generate.
  static const llvm::Regex Harmless(
      "^(-[Og][a-z0-9=-]*|-W[a-z0-9=+-]*|-Wa,-mbig-obj|-w|-v|-pipe|-pedantic(-errors)?|"
      "-m[a-z0-9=.,+-]+|--?stdlib=[a-z+]+|-f(no-)?(asynchronous-unwind-tables|builtin[a-z0-9_-]*|"
      "common|(data|function)-sections|diagnostics-[a-z=-]+|fast-math|inline-functions|lto|"
      "(debug|file|macro)-prefix-map=.*|modules|objc-[a-z-]+|omit-frame-pointer|openmp-simd|"
      "permissive|pie|PIE|plt|sanitize[a-z=,-]+|stack-[a-z-]+|strict-[a-z]+|template-depth.[0-9]+|"
      "unroll-loops|visibility[a-z=-]+|wrapv|fp-contract=[a-z]+))$");
  std::vector<std::string> Refused;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    const std::string &Flag = Flags[Index];
    SmallVector<StringRef, 3> Parts;
    if (Flag == "-arch" || Flag == "-framework" ||
        (Flag != "-include-pch" && optionWithValue().match(Flag, &Parts)))
      Index += Parts.empty() || Parts[2].empty() ? 1 : 0;
    else if (!isPortable(Flag) && (Flag == "-mllvm" || !Harmless.match(Flag)))
      Refused.push_back(Flag);
  }
  return Refused;
}

std::vector<std::string> layoutFlags(ArrayRef<std::string> Flags, StringRef Folder,
                                     const GoTarget &Target, const SourceFiles &Files) {
  static const llvm::Regex ForHost("^-m(arch=[a-z0-9.+-]+|align-double|(avx|sse|ssse|bmi|fma|aes|"
                                   "pclmul|popcnt|lzcnt|f16c|sha)[0-9a-z.]*)$");
  std::vector<std::string> Kept;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    const std::string &Flag = Flags[Index];
    SmallVector<StringRef, 3> Parts;
    if (isPortable(Flag) || (&Target == host() && ForHost.match(Flag)))
      Kept.push_back(Flag);
    if (!optionWithValue().match(Flag, &Parts) || Flag == "-include-pch" ||
        (Parts[2].empty() && ++Index == Flags.size()))
      continue;

    StringRef Option = Parts[1].rtrim('=');
    Option.consume_front("-Wp,");
    std::string Value = Parts[2].empty() ? Flags[Index] : Parts[2].str();
    const bool IsFile = Option == "-include" || Option == "-imacros";
    if (!llvm::is_contained({"-D", "-U", "-x"}, Option) &&
        (!IsFile || Files.exists(inFolder(Folder, Value))))
      Value = inFolder(Folder, Value);
    // Clang would read a file of further flags from a value that starts with "@".
    if ((!isHostOnlyFolder(Value, Target) || Option == "-D") && !StringRef(Value).starts_with("@"))
      Kept.insert(Kept.end(), {Option.str(), Value});
  }
  return Kept;
}

} // namespace cgotidy
