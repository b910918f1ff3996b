#include "checks/csource/Flags.h"

#include "checks/source/Subprocess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

namespace cgotidy {

using Words = std::vector<std::string>;

static const Target *host() { return llvm::expectedToOptional(hostTarget()).value_or(nullptr); }

static std::string crossHeaders(const Target &On) {
  return ("/usr/" + On.HeaderFolder + "/include").str();
}

llvm::StringRef headerKind(const Target &On) {
  if (&On == host())
    return "system";
  return !On.HeaderFolder.empty() && llvm::sys::fs::exists(crossHeaders(On) + "/stdlib.h")
             ? "cross"
             : "freestanding";
}

std::string adviceOnHeaders(const Target &On) {
  if (&On == host())
    return "";
  if (headerKind(On) == "cross")
    return "install that library's headers for " + On.name() +
           ", or add their folder to CGO_CPPFLAGS";
  if (On.HeaderPackage.empty())
    return "only Clang's freestanding headers are here for " + On.name() +
           "; add '-isystem SDK/usr/include' to CGO_CPPFLAGS";
  return "only Clang's freestanding headers are here for " + On.name() + "; on Debian, install " +
         On.HeaderPackage.str();
}

Words targetFlags(const Target &On) {
  if (&On == host())
    return {};
  Words Flags = {("--target=" + On.Triple).str(), "-nostdlibinc"};
  if (headerKind(On) == "freestanding")
    Flags.emplace_back("-ffreestanding");
  else
    Flags.push_back("-idirafter" + crossHeaders(On));
  // As Debian's cross compilers do: these headers are the same on every Linux.
  if (headerKind(On) == "cross" && On.OS == "linux")
    Flags.emplace_back("-idirafter/usr/include");
  return Flags;
}

static std::string inFolder(llvm::StringRef Folder, llvm::StringRef Path) {
  return llvm::sys::path::is_absolute(Path) ? Path.str() : (Folder + "/" + Path).str();
}

/// Headers such as glibconfig.h describe the machine that they were built for.
static bool isHostOnlyFolder(llvm::StringRef Path, const Target &On) {
  return host() && &On != host() && Path.contains(("/" + host()->HeaderFolder + "/").str());
}

Words layoutFlags(llvm::ArrayRef<std::string> Flags, llvm::StringRef Folder, const Target &On) {
  static const llvm::Regex Portable("^(-ansi|-pthread|-fopenmp|-fblocks|-fobjc-arc|-f(pic|PIC)|-m("
                                    "no-)?ms-bitfields|-fpack-struct(=[0-9]+)?|"
                                    "-f(no-)?((un)?signed-char|short-enums|short-wchar|ms-"
                                    "extensions|gnu89-inline|exceptions|rtti)|"
                                    "--?std=[a-z0-9+:]+)$");
  static const llvm::Regex ForHost("^-m(arch=[a-z0-9.+-]+|align-double|(avx|sse|ssse|bmi|fma|aes|"
                                   "pclmul|popcnt|lzcnt|f16c|sha)[0-9a-z.]*)$");
  static const llvm::Regex WithValue("^(-D|-U|-Wp,-D|-Wp,-U|-I|-F|-isystem|-iquote|-idirafter|-"
                                     "isysroot|--sysroot=?|-include|-imacros|-x)(.*)$");

  Words Kept;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    const std::string &Flag = Flags[Index];
    llvm::SmallVector<llvm::StringRef, 3> Parts;
    if (Portable.match(Flag) || (&On == host() && ForHost.match(Flag)))
      Kept.push_back(Flag);
    if (!WithValue.match(Flag, &Parts) || Flag == "-include-pch" ||
        (Parts[2].empty() && ++Index == Flags.size()))
      continue;

    llvm::StringRef Option = Parts[1].rtrim('=');
    Option.consume_front("-Wp,");
    std::string Value = Parts[2].empty() ? Flags[Index] : Parts[2].str();
    const bool IsFile = Option == "-include" || Option == "-imacros";
    if (!llvm::is_contained({"-D", "-U", "-x"}, Option) &&
        (!IsFile || llvm::sys::fs::exists(inFolder(Folder, Value))))
      Value = inFolder(Folder, Value);
    if (!isHostOnlyFolder(Value, On) || Option == "-D")
      Kept.insert(Kept.end(), {Option.str(), Value});
  }
  return Kept;
}

static Words splitWords(llvm::StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Split);
  return {Split.begin(), Split.end()};
}

static Words fromEnvironment(llvm::StringRef Variable) {
  return splitWords(llvm::sys::Process::GetEnv(Variable).value_or(""));
}

static llvm::Expected<Words> runPkgConfig(const Words &Arguments) {
  static const llvm::Regex Safe("^(--static|--define-prefix|--dont-define-prefix|--define-variable="
                                "[A-Za-z_][A-Za-z0-9_]*=[^@-].*|[^@-].*)$");
  Words Command = fromEnvironment("PKG_CONFIG");
  if (Command.empty())
    Command.emplace_back("pkg-config");
  Command.emplace_back("--cflags");
  for (const std::string &Argument : Arguments) {
    if (!Safe.match(Argument))
      return llvm::createStringError("the argument '" + Argument + "' is not allowed");
    Command.push_back(Argument);
  }
  llvm::Expected<std::string> Output = runProgram(Command);
  if (!Output)
    return Output.takeError();
  return splitWords(*Output);
}

/// The #cgo line that the complaint is about, or else the first that runs pkg-config.
static Location pkgConfigLine(const GoPackage &Package, llvm::StringRef Complaint,
                              const SourceFiles &Files) {
  Location Found;
  for (const CgoFile &File : Package.CgoFiles) {
    const llvm::StringRef Text = Files.text(File.Path);
    for (size_t At = Text.find("pkg-config:"); File.IsActive && At != llvm::StringRef::npos;
         At = Text.find("pkg-config:", At + 1)) {
      const Location Here{File.Path, static_cast<unsigned>(At)};
      const Words Names = splitWords(Text.slice(At, endOfLine(Text, At)).split(':').second);
      if (llvm::any_of(
              Names, [&](const std::string &Name) { return Complaint.contains(" " + Name + " "); }))
        return Here;
      Found = Found.File.empty() ? Here : Found;
    }
  }
  return Found;
}

PackageFlags packageFlags(const GoPackage &Package, const Target &On, const SourceFiles &Files) {
  PackageFlags Result;
  Words Shared = fromEnvironment("CGO_CPPFLAGS");
  llvm::append_range(Shared, Package.CppFlags);
  if (llvm::Expected<Words> Found =
          Package.PkgConfig.empty() ? Words() : runPkgConfig(Package.PkgConfig)) {
    llvm::append_range(Shared, *Found);
  } else {
    const std::string Complaint = llvm::toString(Found.takeError());
    Result.Errors.push_back({pkgConfigLine(Package, Complaint, Files),
                             "pkg-config: " + llvm::StringRef(Complaint).split('\n').first.str()});
  }

  const auto Assemble = [&](llvm::StringRef Variable, const Words &Own) {
    Words All = {"-I", Package.Folder, "-pthread"};
    for (const Words &Part : {Shared, fromEnvironment(Variable), Own})
      llvm::append_range(All, Part);
    Words Flags = layoutFlags(All, Package.Folder, On);
    llvm::append_range(Flags, targetFlags(On));
    return Flags;
  };
  Result.C = Assemble("CGO_CFLAGS", Package.CFlags);
  Result.Cxx = Assemble("CGO_CXXFLAGS", Package.CxxFlags);
  return Result;
}

} // namespace cgotidy
