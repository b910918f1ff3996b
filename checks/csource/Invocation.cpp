#include "checks/csource/Invocation.h"

#include "checks/csource/Locator.h"
#include "checks/csource/WatchedFiles.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"

namespace cgotidy {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  ErrorCollector(const Invocation &Given, const Project &Home) : Given(Given), Home(Home) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    // Later errors mostly follow from the first ones.
    constexpr size_t MaxErrors = 3;
    if (Level < clang::DiagnosticsEngine::Error || Errors.size() >= MaxErrors)
      return;
    Location Where;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const clang::SourceManager &Sources = Info.getSourceManager();
      const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Info.getLocation());
      if (File == Sources.getMainFileID() && Offset > Given.QuietFrom)
        return;
      Where = Locator(Sources, Home).locate(Info.getLocation());
    }
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Errors.push_back({Where.File.empty() ? Given.Fallback : Where, Message.str().str()});
  }

  std::vector<Note> Errors;

private:
  const Invocation &Given;
  const Project &Home;
};

} // namespace

std::vector<Note> invokeClang(const Invocation &Given,
                              std::unique_ptr<clang::FrontendAction> Action, const Project &Home,
                              const SourceFiles &Files, Inputs &Seen) {
  // Warnings are off because Clang makes errors of some that GCC lets pass.
  std::vector<std::string> Command = {
      CGO_TIDY_CLANG,           "-fsyntax-only",   "-resource-dir",
      CGO_TIDY_CLANG_RESOURCES, "-Wno-everything", "-fno-spell-checking",
      "-fno-caret-diagnostics", "-ferror-limit=0", "-fbracket-depth=1024"};
  Command.insert(Command.end(), {"-Xclang", "-disable-pragma-debug-crash"});
  llvm::append_range(Command, Given.Flags);
  Command.push_back(Given.MainFile);

  const auto Disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      watchedFiles(Files, Given.Remapped, Seen));
  const auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[Path, Text] : Given.InMemory)
    Memory->addFile(Path, 0, llvm::MemoryBuffer::getMemBuffer(Text));
  Disk->pushOverlay(Memory);
  const auto Manager =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), Disk);

  ErrorCollector Collected(Given, Home);
  clang::tooling::ToolInvocation Tool(Command, std::move(Action), Manager.get());
  Tool.setDiagnosticConsumer(&Collected);
  Tool.run();
  return std::move(Collected.Errors);
}

} // namespace cgotidy
