#include "checks/gosource/Scanner.h"

#include "checks/gosource/FactReader.h"
#include "checks/system/ChildProcess.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"

namespace cgotidy {

namespace json = llvm::json;

std::string scannerBeside(StringRef InstalledFile) {
  const std::string Real = realPath(InstalledFile);
  return (llvm::sys::path::parent_path(llvm::sys::path::parent_path(Real)) +
          "/libexec/cgo-tidy-scanner")
      .str();
}

FolderSet PackageListing::foldersOf(function_ref<bool(const GoPackage &)> IsWanted) const {
  FolderSet Folders = Graph.none();
  for (const GoPackage &Package : Packages)
    if (!IsWanted || IsWanted(Package))
      Folders.set(*Graph.find(Package.Folder));
  return Folders;
}

json::Object Scanner::request(StringRef Command, const ScanScope &Scope) const {
  json::Array Targets;
  for (const GoTarget &Known : allTargets())
    Targets.push_back(Known.name());
  json::Object Mirrors;
  for (const auto &[GoType, CName] : Scope.Mirrors)
    Mirrors[GoType] = CName;
  return json::Object{
      {"command", Command},
      {"scanner", Scope.Environment->ScannerVersion},
      {"mirrors", std::move(Mirrors)},
      {"goos", Scope.Target->OS},
      {"goarch", Scope.Target->Arch},
      {"tags", Scope.Tags},
      {"targets", std::move(Targets)},
      {"dir", Scope.Folder},
      {"roots", Context.Project.roots()},
      {"headers", Scope.Headers.any()},
      {"without_cgo", !Scope.HasCgo},
      {"toolchain", llvm::cantFail(json::parse(Scope.Environment->Whole))},
  };
}

static void transfer(Archive &IO, Scanner::Output &Whole) {
  IO(Whole.Answered, Whole.Read, Whole.Summaries);
}

static void addInputs(const AnswerView &Read, Inputs &Used) {
  for (const auto &[Key, Kind] : {std::pair{"missing", InputKind::Missing},
                                  {"folders", InputKind::Folder},
                                  {"files", InputKind::File},
                                  {"listings", InputKind::Listing}})
    for (const AnswerView &Path : Read[Key].items())
      Used.add(Kind, Path.text());
  Used.IsVolatile |= Read["volatile"].flag();
}

static std::string asText(json::Object Fields) {
  return llvm::formatv("{0}", json::Value(std::move(Fields)));
}

Expected<Scanner::Output> Scanner::run(json::Object Request, Inputs &Used,
                                       function_ref<json::Object()> Rest) const {
  if (!llvm::sys::fs::can_execute(Program))
    return llvm::createStringError("the Go scanner is missing: '" + Program +
                                   "' cannot be run; build or install cgo-tidy again");
  if (llvm::Error Stop = Context.Steps.errorIfAbandoned())
    return Stop;
  json::Object Overlay;
  for (const auto &[Path, Text] : Context.Files.overlay())
    if (isGoFile(Path) ||
        llvm::is_contained(Context.Files.neverSavedIn(llvm::sys::path::parent_path(Path)), Path))
      Overlay[Path] = llvm::encodeBase64(Text);
  Request["overlay"] = std::move(Overlay);
  ++Context.Steps.Planned;
  Expected<ProgramOutput> Written =
      runProgram({Program}, asText(std::move(Request)), "", Context.Steps.IsAbandoned,
                 [&] { return Rest ? "\n" + asText(Rest()) : ""; });
  ++Context.Steps.Done;
  if (!Written)
    // What follows the first line is the stack of each thread.
    return llvm::createStringError(
        "the Go scanner failed: " +
        StringRef(llvm::toString(Written.takeError())).split('\n').first);
  auto Decoded = Archive::decode<Output>(Written->Out);
  if (Decoded.Read.Words.empty())
    return llvm::createStringError("the Go scanner failed: it gave no answer");
  addInputs(AnswerView(Decoded.Read), Used);
  return Decoded;
}

Expected<SharedAnswer> Scanner::ask(json::Object Request, Inputs Used) const {
  const std::string Key = "scanner " + asText(Request);
  if (const auto Known = Context.ResultCache.findShared<Answer>(Key))
    return Known;
  Expected<Output> Whole = run(std::move(Request), Used);
  if (!Whole)
    return Whole.takeError();
  const auto Answered = std::make_shared<Answer>(std::move(Whole->Answered));
  Context.ResultCache.keepShared(Key, Answered, Used);
  return Answered;
}

static CgoFile readCgoFile(const AnswerView &File) {
  return {
      File["path"].text(),
      File["active"].flag(),
      File["preamble"].each(readRange),
      File["names"].each([](const AnswerView &Use) {
        return CNameUse{Use["name"].text(), Use["offset"].offset()};
      }),
      File["exports"].each([](const AnswerView &Function) {
        return ExportedFunction{Function["name"].text(), Function["params"].texts(),
                                Function["results"].texts()};
      }),
  };
}

static GoPackage readPackage(const AnswerView &Package) {
  GoPackage Read;
  Read.Folder = Package["dir"].text();
  Read.IsRequested = Package["requested"].flag();
  Read.GoFiles = Package["go_files"].texts();
  Read.CgoFiles = Package["cgo_files"].each(readCgoFile);
  Read.CFiles = Package["c_files"].texts();
  Read.CppFlags = Package["cppflags"].texts();
  Read.CFlags = Package["cflags"].texts();
  Read.CxxFlags = Package["cxxflags"].texts();
  Read.LdFlags = Package["ldflags"].texts();
  Read.PkgConfig = Package["pkg_config"].texts();
  Read.Markers = Package["markers"].texts();
  Read.Constants = Package["constants"].texts();
  Read.Structs = Package["structs"].texts();
  Read.HasGodefs = Package["godefs"].flag();
  Read.Problems = Package["problems"].each(readProblem);
  return Read;
}

static GoFolder readFolder(const AnswerView &Folder) {
  return {Folder["dir"].text(),
          Folder["requested"].flag(),
          Folder["unsafe"].flag(),
          Folder["readers"].offset(),
          Folder["contents"].text(),
          Folder["imports"].each(&AnswerView::offset),
          Folder["test_imports"].each(&AnswerView::offset)};
}

Expected<GoEnvironment> Scanner::environment(StringRef Folder, const GoTarget *Target) const {
  Inputs GoCommand;
  GoCommand.addProgram("go");
  Expected<SharedAnswer> Value = ask(json::Object{{"command", "environment"},
                                                  {"dir", Folder},
                                                  {"goos", Target ? Target->OS : ""},
                                                  {"goarch", Target ? Target->Arch : ""}},
                                     std::move(GoCommand));
  if (!Value)
    return Value.takeError();
  const AnswerView Root(**Value);
  GoEnvironment Found{
      NewestGo, {}, Root["build_tags"].texts(), Root["whole"].text(), Root["failure"].text()};
  if (const GoVersion Minor = Root["minor"].number())
    Found.Version = Minor;
  Found.InstalledVersion = Root["installed"].number();
  Found.ScannerVersion = Root["scanner"].number();
  for (const auto &[Name, Setting] : Root["variables"].entries())
    Found.Variables[Name.str()] = Setting.text();
  return Found;
}

Expected<std::string> Scanner::rebuiltWith(const GoEnvironment &Go, const std::string &Path) const {
  Inputs Unused;
  const auto Runs = [&] {
    const auto Said = llvm::expectedToOptional(
        Scanner(Path, Context).run(json::Object{{"command", "version"}}, Unused));
    return Said && AnswerView(Said->Answered).number() == Go.InstalledVersion;
  };
  if (Runs())
    return Path;
  Context.Steps.Announce("building the Go scanner with Go 1." +
                         std::to_string(Go.InstalledVersion));
  if (Expected<Output> Built =
          run(json::Object{{"command", "rebuild"},
                           {"output", Path},
                           {"toolchain", llvm::cantFail(json::parse(Go.Whole))}},
              Unused);
      !Built)
    return Built.takeError();
  if (!Runs())
    return llvm::createStringError("'" + Path + "' cannot be run");
  return Path;
}

Expected<PackageListing> Scanner::list(const ScanScope &Scope) const {
  json::Object Request = request("list", Scope);
  Request["patterns"] = Scope.Patterns;
  Expected<SharedAnswer> Value = ask(std::move(Request));
  if (!Value)
    return Value.takeError();
  const AnswerView Root(**Value);
  return PackageListing{Root["packages"].each(readPackage),

                        ImportGraph(Root["folders"].each(readFolder)),
                        Root["problems"].each(readProblem),
                        Root["left_out"].texts(),
                        Root["calls_system"].flag(),
                        Root["calls_windows"].flag()};
}

Expected<std::vector<std::string>> Scanner::format(const std::vector<std::string> &Texts) const {
  json::Array Encoded;
  for (const std::string &Text : Texts)
    Encoded.push_back(llvm::encodeBase64(Text));
  Expected<SharedAnswer> Value =
      ask(json::Object{{"command", "format"}, {"texts", std::move(Encoded)}});
  if (!Value)
    return Value.takeError();
  return AnswerView(**Value).texts();
}

} // namespace cgotidy
