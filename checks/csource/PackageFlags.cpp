#include "checks/csource/PackageFlags.h"

#include "checks/csource/Flags.h"
#include "checks/csource/PkgConfig.h"

namespace cgotidy {

/// The first place on a #cgo line that holds one of the texts, which are tried in order.
static Location placeInCgoLines(const GoPackage &Package, const std::vector<std::string> &Texts,
                                const SourceFiles &Files) {
  for (const std::string &Wanted : Texts) {
    for (const CgoFile &File : Package.CgoFiles) {
      const StringRef Text = File.IsActive ? Files.text(File.Path) : "";
      for (size_t At = Text.find("#cgo"); At != StringRef::npos; At = Text.find("#cgo", At + 1))
        if (const size_t Found = Text.take_front(endOfLine(Text, At)).find(Wanted, At);
            Found != StringRef::npos)
          return {File.Path, static_cast<unsigned>(Found)};
    }
  }
  return {};
}

static void warnOfSkipped(const std::string &Flag, const GoPackage &Package,
                          const SourceFiles &Files, PackageFlags &Into) {
  const Note Warning{placeInCgoLines(Package, {Flag, "#cgo"}, Files),
                     "'" + Flag + "' is not an allowed flag, and is skipped"};
  if (!llvm::is_contained(Into.Warnings, Warning))
    Into.Warnings.push_back(Warning);
}

static std::vector<std::string> fromPkgConfig(const GoPackage &Package, const GoEnvironment &Go,
                                              const ReadContext &Context, PackageFlags &Into) {
  std::vector<std::string> Arguments;
  for (const std::string &Argument : Package.PkgConfig) {
    if (isSafeForPkgConfig(Argument))
      Arguments.push_back(Argument);
    else
      warnOfSkipped(Argument, Package, Context.Files, Into);
  }
  if (Arguments.empty())
    return {};
  Expected<std::vector<std::string>> Found =
      pkgConfigFlags(Go.Variables.at("PKG_CONFIG"), Arguments, Package.Folder, Context);
  if (Found)
    return *Found;

  const std::string Complaint = llvm::toString(Found.takeError());
  llvm::erase_if(Arguments, [&](const std::string &Name) {
    return !StringRef(Complaint).contains(" " + Name + " ");
  });
  Arguments.emplace_back("pkg-config:");
  Into.Errors.push_back({placeInCgoLines(Package, Arguments, Context.Files),
                         "pkg-config: " + StringRef(Complaint).split('\n').first.str()});
  return {};
}

PackageFlags packageFlags(const GoPackage &Package, const GoEnvironment &Go,
                          const CCompiler &Compiler, const ReadContext &Context) {
  PackageFlags Result;
  const std::vector<std::string> Configured = fromPkgConfig(Package, Go, Context, Result);
  for (const auto *Written : {&Package.CppFlags, &Configured, &Package.CFlags, &Package.CxxFlags})
    for (const std::string &Flag : flagsNotAllowed(*Written))
      warnOfSkipped(Flag, Package, Context.Files, Result);

  const auto Assemble = [&](const std::string &Variable, const std::vector<std::string> &Own,
                            bool IsCxx) {
    std::vector<std::string> All = IsCxx ? std::vector<std::string>() : Compiler.Arguments;
    for (const std::vector<std::string> &Part : {{"-I", Package.Folder, "-pthread"},
                                                 splitWords(Go.Variables.at("CGO_CPPFLAGS")),
                                                 Package.CppFlags,
                                                 Configured,
                                                 splitWords(Go.Variables.at(Variable)),
                                                 Own})
      llvm::append_range(All, Part);
    return Compiler.flagsFor(All, IsCxx, Package.Folder, Context.Files);
  };
  Result.C = Assemble("CGO_CFLAGS", Package.CFlags, /*IsCxx=*/false);
  Result.Cxx = Assemble("CGO_CXXFLAGS", Package.CxxFlags, /*IsCxx=*/true);
  return Result;
}

} // namespace cgotidy
