#include "plugin/cli/CommandRequest.h"

#include "checks/Whereabouts.h"
#include "checks/csource/CompileDatabase.h"

#include "llvm/Support/Path.h"

namespace cgotidy {

static llvm::Error chooseTargets(const CommandLine &Line, const Options &Settings, Request &Asked) {
  for (const std::string &Name : Line.Targets) {
    llvm::Expected<const Target *> Named = targetNamed(Name);
    if (!Named)
      return Named.takeError();
    if (!llvm::is_contained(Asked.Targets, *Named))
      Asked.Targets.push_back(*Named);
  }
  if (Asked.Targets.empty())
    Asked.Targets = Settings.Targets;
  Asked.TargetsAreConfigured = !Asked.Targets.empty();
  return Asked.TargetsAreConfigured ? llvm::Error::success()
                                    : hostTarget().moveInto(Asked.Targets.emplace_back());
}

llvm::Expected<Request> requestFor(const CommandLine &Line, llvm::StringRef Program,
                                   Configuration &Settings) {
  const std::string Here = realPath(".");
  Request Asked;
  if (!Line.Packages.empty() || Settings.in(Here).GoPackages.empty())
    locatePatterns(Line.Packages.empty() ? std::vector<std::string>{"./..."} : Line.Packages, Here,
                   Asked);
  else
    locateConfigured(Settings.in(Here).GoPackages, Here, Here, Asked);

  const Options &Shared =
      Settings.in(Asked.Home.contains(Here) ? Here : Asked.Home.roots().front());
  if (Shared.EnabledChecks.empty() && Settings.errors().empty())
    return llvm::createStringError("no checks are enabled");
  if (llvm::Error Unknown = chooseTargets(Line, Shared, Asked))
    return Unknown;
  Asked.Settings = Shared;
  Asked.IsWide = Line.What == Command::Layout;
  Asked.Tags = Line.Tags ? splitList(*Line.Tags, ", ") : Shared.BuildTags;
  Asked.DatabaseFolder = Line.BuildFolder.empty()
                             ? findCompileDatabase(Here, Asked.Home)
                             : findCompileDatabase(realPath(Line.BuildFolder), Project());
  if (!Line.BuildFolder.empty() && Asked.DatabaseFolder.empty())
    return llvm::createStringError("there is no compile_commands.json in '" + Line.BuildFolder +
                                   "'");
  Asked.ScannerPath = scannerBeside(Program);
  Asked.OptionsFor = [&Settings](llvm::StringRef File) -> const Options & {
    return Settings.in(llvm::sys::path::parent_path(File));
  };
  Asked.CacheFolder = Line.UsesCache ? defaultCacheFolder() : "";
  Asked.AdoptsUnsafe = Line.AllowsUnsafe;
  return Asked;
}

} // namespace cgotidy
