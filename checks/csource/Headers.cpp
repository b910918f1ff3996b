// Compiles the headers that no preamble includes: the system's, and those that the user names.

#include "checks/csource/CSide.h"
#include "checks/csource/Flags.h"
#include "checks/csource/SystemInterface.h"

#include "llvm/Support/FileSystem.h"

namespace cgotidy {

/// Takes it out of the flags. The result is empty if they name none.
static std::string takeTriple(std::vector<std::string> &Flags) {
  std::string Triple;
  for (auto Flag = Flags.begin(); Flag != Flags.end();) {
    const bool IsApart = (*Flag == "-target" || *Flag == "--target") && Flag + 1 != Flags.end();
    if (IsApart || StringRef(*Flag).starts_with("--target=")) {
      Triple = IsApart ? Flag[1] : StringRef(*Flag).split('=').second;
      Flag = Flags.erase(Flag, Flag + (IsApart ? 2 : 1));
    } else {
      ++Flag;
    }
  }
  return Triple;
}

void CSideReader::readHeaders(const HeaderSources &Sources, CSide &Side) {
  if (Sources.HasSystem)
    readSystemHeaders(Side);
  std::vector<std::string> Written = Sources.Flags;
  const std::string Triple = takeTriple(Written);
  CCompiler ForHeaders = Real;
  if (llvm::is_contained({"bpf", "bpfel", "bpfeb"}, Triple))
    // Only Clang builds these, and the C library has no headers for them.
    ForHeaders.CFlags = ForHeaders.CxxFlags = {"--target=" + Triple, "-ffreestanding"};
  else if (!Triple.empty())
    return Side.Errors.push_back(
        {{},
         "cgo.HeaderFlags names the target '" + Triple +
             "', but only 'bpf', 'bpfel' and 'bpfeb' can stand there; use cgo.Targets"});
  for (const std::string &Flag : flagsNotAllowed(Written))
    Side.Warnings.push_back(
        {{}, "'" + Flag + "' in cgo.HeaderFlags is not allowed, and is left out"});

  std::vector<PendingUnit> Pending;
  for (const std::string &Path : Sources.Files) {
    if (!Files.exists(Path) || !isCFamilyFile(Path) || llvm::sys::fs::is_directory(Path)) {
      Side.Errors.push_back({{},
                             "'" + Path + "', in --header or cgo.Headers, " +
                                 (Files.exists(Path) ? "is no C or C++ file" : "does not exist")});
      continue;
    }
    CompileJob Job{
        Path, ForHeaders.flagsFor(Written, isCxxFile(Path), Sources.Folder, Files), {}, {}, {}};
    Job.Listed = Listing::Named;
    Pending.push_back({std::move(Job), UnitRole::Required, nullptr});
  }
  compileAll(Pending, Side);
  for (const CompiledUnit &Unit : ArrayRef(Side.Units).take_back(Pending.size()))
    Side.NamedHeaders.push_back(Unit.Facts);
}

void CSideReader::readSystemHeaders(CSide &Side) {
  const GoTarget &Target = *Real.Target;
  if (Target.OS != "linux" && !Target.isWindows())
    return Side.Warnings.push_back(
        {{},
         "there are system headers only for Linux and Windows, so none are read for " +
             Target.name()});
  Expected<std::vector<std::string>> Texts = systemInterfaceOf(Real, Files);
  if (!Texts)
    return Side.Errors.push_back({{}, llvm::toString(Texts.takeError())});
  std::vector<CompileJob> Jobs;
  for (const std::string &Text : *Texts) {
    Jobs.push_back({"", Real.flagsFor({}, /*IsCxx=*/false, "", Files), {}, {}, {}});
    Jobs.back().SystemText = Text;
    Jobs.back().Listed = Listing::System;
  }
  Side.SystemHeaders =
      Compiler.compileAll(llvm::to_vector_of<const CompileJob *>(llvm::make_pointer_range(Jobs)));
}

} // namespace cgotidy
