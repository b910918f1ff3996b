#include "checks/csource/Flags.h"

#include "checks/csource/Invocation.h"

#include "clang/Frontend/FrontendActions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

namespace cgotidy {

static std::string inFolder(StringRef Folder, StringRef Path) {
  return llvm::sys::path::is_absolute(Path) ? Path.str() : (Folder + "/" + Path).str();
}

/// Whether the path is in the host's multiarch folder while the target is another. Headers there,
/// such as glibconfig.h, describe the machine that they were built for.
static bool isHostOnlyFolder(StringRef Path, const GoTarget &Target) {
  return hostTarget() && !isHost(Target) &&
         Path.contains(("/" + hostTarget()->HeaderFolder + "/").str());
}

/// The option that the flag starts with, if that takes a value, which may be the next flag.
static std::optional<StringRef> optionWithValue(StringRef Flag) {
  for (const StringRef Option :
       {"-D", "-U", "-Wp,-D", "-Wp,-U", "-I", "-F", "-isystem", "-iquote", "-idirafter",
        "-isysroot", "--sysroot=", "--sysroot", "-include", "-imacros", "-x"})
    if (Flag.starts_with(Option) && Flag != "-include-pch")
      return Option;
  return std::nullopt;
}

static bool isPortable(StringRef Flag) {
  static const llvm::Regex Portable(
      "^(-ansi|-pthread|-fopenmp|-fblocks|-fobjc-arc|-f(pic|PIC)|-m(no-)?ms-bitfields|"
      "-fpack-struct(=[0-9]+)?|--?std=[a-z0-9+:]+|"
      "-f(no-)?((un)?signed-char|short-enums|short-wchar|ms-extensions|gnu89-inline|exceptions|"
      "rtti))$");
  return Portable.match(Flag);
}

/// Whether it is a -m flag that Clang takes for this target. GOARCH alone sets the word size.
static bool isMachineFlagOf(const GoTarget &Target, const std::string &Flag) {
  static const llvm::Regex Machine("^-m[a-z0-9][a-zA-Z0-9=.,+_-]*$");
  static const llvm::Regex Other(
      "^-m(16|x?32|64|iamcu|abi=(i?lp32.*|x32)|(llvm|lir|odule|igrate|ulti).*|.*=help)$");
  if (!Machine.match(Flag) || Other.match(Flag))
    return false;
  static std::mutex Guard;
  static StringMap<bool> Tried;
  const std::scoped_lock Lock(Guard);
  const auto [Entry, IsNew] = Tried.try_emplace(Target.name() + Flag);
  if (!IsNew)
    return Entry->second;
  // Try the flag on an empty file. One that needs a value swallows the file's name, and so fails.
  const Invocation Command{
      "/empty.c",         {("--target=" + Target.Triple).str(), "-nostdinc", Flag},
      {{"/empty.c", ""}}, {},
      SIZE_MAX,           {}};
  CUnit Unit;
  Inputs Unused;
  invokeClang(Command, std::make_unique<clang::PreprocessOnlyAction>(), ProjectRoots(),
              SourceFiles(), Unused, Unit);
  return Entry->second = Unit.Errors.empty();
}

std::vector<std::string> flagsNotAllowed(ArrayRef<std::string> Flags) {
  // These bear only on warnings and on the code that a compiler would generate.
  static const llvm::Regex Harmless(
      "^(-[Ogm].*|-W[^,]*|-Wa,-mbig-obj|-w|-v|-pipe|-pedantic(-errors)?|--?static|--?stdlib=.+|"
      "--?std=.+|-no-canonical-prefixes|--param=.+|-f(no-)?(asynchronous-unwind-tables|blocks|"
      "builtin.*|canonical-system-headers|common|constant-cfstrings|(data|function)-sections|"
      "diagnostics-.+|eliminate-unused-debug-types|fast-math|fat-lto-objects|inline-functions|"
      "input-charset=.+|keep-inline-dllexport|lto|(debug|file|macro)-prefix-map=.*|"
      "macro-backtrace-limit=.+|message-length=.+|modules|objc-.+|omit-frame-pointer|openmp(-simd)?"
      "|"
      "permissive|pic|PIC|pie|PIE|plt|sanitize.+|split-stack|stack-.+|strict-.+|template-depth.+|"
      "tls-model=.+|tree-vectorize|unroll-loops|use-linker-plugin|visibility.+|wrapv|fp-contract=.+"
      "))$");
  std::vector<std::string> Refused;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    const std::string &Flag = Flags[Index];
    if (llvm::is_contained({"-arch", "-framework", "-target"}, Flag))
      ++Index;
    else if (const std::optional<StringRef> Option = optionWithValue(Flag))
      Index += *Option == Flag ? 1 : 0;
    else if (!isPortable(Flag) && (Flag == "-mllvm" || !Harmless.match(Flag)))
      Refused.push_back(Flag);
  }
  return Refused;
}

std::vector<std::string> layoutFlags(ArrayRef<std::string> Written, StringRef Folder,
                                     const GoTarget &Target, const SourceFiles &Files) {
  // Drop the flags that only forward the next one, so that it is judged like any other flag.
  std::vector<std::string> Flags = Written;
  llvm::erase_if(Flags,
                 [](StringRef Flag) { return Flag == "-Xclang" || Flag == "-Xpreprocessor"; });
  std::vector<std::string> Kept;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    const std::string &Flag = Flags[Index];
    const std::optional<StringRef> Start = optionWithValue(Flag);
    if (!Start && (isPortable(Flag) || isMachineFlagOf(Target, Flag)))
      Kept.push_back(Flag);
    if (!Start || (*Start == Flag && ++Index == Flags.size()))
      continue;

    StringRef Option = Start->rtrim('=');
    Option.consume_front("-Wp,");
    std::string Value = *Start == Flag ? Flags[Index] : Flag.substr(Start->size());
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

void dropOtherLanguagesStandards(bool IsCxx, std::vector<std::string> &Flags) {
  for (size_t Index = 1; Index < Flags.size(); ++Index)
    if (Flags[Index - 1] == "-x")
      IsCxx = StringRef(Flags[Index]).contains("++");
  llvm::erase_if(Flags, [&](StringRef Flag) {
    return (Flag.starts_with("-std=") || Flag.starts_with("--std=")) &&
           Flag.contains("++") != IsCxx;
  });
}

std::vector<std::string> splitWords(StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Split);
  return {Split.begin(), Split.end()};
}

} // namespace cgotidy
