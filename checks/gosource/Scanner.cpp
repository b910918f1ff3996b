#include "checks/gosource/Scanner.h"

#include "checks/gosource/FactReader.h"
#include "checks/source/Subprocess.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace cgotidy {

namespace json = llvm::json;

std::string scannerBeside(llvm::StringRef InstalledFile) {
  const std::string Real = realPath(InstalledFile);
  return (llvm::sys::path::parent_path(llvm::sys::path::parent_path(Real)) +
          "/libexec/cgo-tidy-scanner")
      .str();
}

json::Object Scanner::request(llvm::StringRef Command, const ScanScope &Scope) const {
  json::Object Overlay;
  for (const auto &[Path, Text] : Files.overlay())
    if (isGoFile(Path))
      Overlay[Path] = llvm::encodeBase64(Text);
  json::Array Targets;
  for (const Target &Known : allTargets())
    Targets.push_back(Known.name());
  return json::Object{
      {"command", Command},
      {"goos", Scope.On->OS},
      {"goarch", Scope.On->Arch},
      {"tags", Scope.Tags},
      {"targets", std::move(Targets)},
      {"dir", Scope.Folder},
      {"patterns", Scope.Patterns},
      {"roots", Home.roots()},
      {"wide", Scope.IsWide},
      {"overlay", std::move(Overlay)},
  };
}

llvm::Expected<json::Value> Scanner::ask(json::Object Request) const {
  if (!llvm::sys::fs::can_execute(Program))
    return llvm::createStringError("the Go scanner is missing: '" + Program +
                                   "' cannot be run; build or install cgo-tidy again");
  llvm::Expected<std::string> Output =
      runProgram({Program}, llvm::formatv("{0}", json::Value(std::move(Request))).str());
  llvm::Expected<json::Value> Parsed = Output ? json::parse(*Output) : Output.takeError();
  if (!Parsed)
    return llvm::createStringError("the Go scanner failed: " + llvm::toString(Parsed.takeError()));
  return Parsed;
}

static CgoFile readCgoFile(const Answer &File) {
  return {
      File["path"].text(),
      File["active"].flag(),
      File["preamble"].each(&Answer::range),
      File["names"].each(
          [](const Answer &Use) { return CNameUse{Use["name"].text(), Use["offset"].offset()}; }),
      File["exports"].each([](const Answer &Function) {
        return ExportedFunction{Function["name"].text(), Function["params"].texts(),
                                Function["results"].texts()};
      }),
  };
}

static GoPackage readPackage(const Answer &Package) {
  GoPackage Read;
  Read.Folder = Package["dir"].text();
  Read.IsRequested = Package["requested"].flag();
  Read.GoFiles = Package["go_files"].texts();
  Read.CgoFiles = Package["cgo_files"].each(readCgoFile);
  Read.CFiles = Package["c_files"].texts();
  Read.CppFlags = Package["cppflags"].texts();
  Read.CFlags = Package["cflags"].texts();
  Read.CxxFlags = Package["cxxflags"].texts();
  Read.PkgConfig = Package["pkg_config"].texts();
  Read.Markers = Package["markers"].texts();
  Read.Problems = Package["problems"].each(&Answer::problem);
  return Read;
}

llvm::Expected<Listing> Scanner::list(const ScanScope &Scope) const {
  llvm::Expected<json::Value> Value = ask(request("list", Scope));
  if (!Value)
    return Value.takeError();
  const Answer Root(&*Value);
  Listing Listed;
  Listed.Packages = Root["packages"].each(readPackage);
  Listed.Problems = Root["problems"].each(&Answer::problem);
  if (const GoVersion Minor = Root["toolchain"]["minor"].number())
    Listed.Version = Minor;
  if (Root["toolchain"].isPresent())
    Listed.Toolchain = *Value->getAsObject()->get("toolchain");
  return Listed;
}

llvm::Expected<GoFacts> Scanner::gatherFacts(const ScanScope &Scope, const Listing &Listed,
                                             const std::map<std::string, StandIns> &Declarations,
                                             CgoTranslator &Translator) const {
  json::Array Folders;
  json::Object Sources;
  for (const auto &[Folder, Declared] : Declarations) {
    Folders.push_back(Folder);
    Sources[Folder] = Declared.source();
  }
  json::Object Request = request("facts", Scope);
  Request["toolchain"] = Listed.Toolchain;
  Request["packages"] = std::move(Folders);
  Request["stand_ins"] = std::move(Sources);
  llvm::Expected<json::Value> Value = ask(std::move(Request));
  if (!Value)
    return Value.takeError();
  return readFacts(Answer(&*Value), Declarations, Translator);
}

llvm::Expected<std::vector<std::string>>
Scanner::format(const std::vector<std::string> &Texts) const {
  json::Array Encoded;
  for (const std::string &Text : Texts)
    Encoded.push_back(llvm::encodeBase64(Text));
  llvm::Expected<json::Value> Value =
      ask(json::Object{{"command", "format"}, {"texts", std::move(Encoded)}});
  if (!Value)
    return Value.takeError();
  std::vector<std::string> Formatted;
  for (const std::string &Text : Answer(&*Value)["texts"].texts()) {
    std::vector<char> Bytes;
    if (llvm::Error Error = llvm::decodeBase64(Text, Bytes))
      return Error;
    Formatted.emplace_back(Bytes.begin(), Bytes.end());
  }
  Formatted.resize(Texts.size());
  return Formatted;
}

} // namespace cgotidy
