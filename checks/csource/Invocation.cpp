#include "checks/csource/Invocation.h"

#include "checks/csource/Locator.h"

#include "clang/Tooling/Tooling.h"

namespace cgotidy {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  ErrorCollector(const Invocation &Command, const ProjectRoots &Project)
      : Command(Command), Project(Project) {}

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
      if (File == Sources.getMainFileID() && Offset > Command.QuietFrom)
        return;
      Where = Locator(Sources, Project).locate(Info.getLocation());
    }
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Errors.push_back({Where.File.empty() ? Command.Fallback : Where, Message.str().str()});
  }

  std::vector<Note> Errors;

private:
  const Invocation &Command;
  const ProjectRoots &Project;
};

} // namespace

std::vector<Note> invokeClang(const Invocation &Command,
                              std::unique_ptr<clang::FrontendAction> Action,
                              const ProjectRoots &Project, const SourceFiles &Files,
                              Inputs &InputsRead) {
  // Warnings are off because Clang makes errors of some that GCC lets pass.
  std::vector<std::string> Arguments = {
      CGO_TIDY_CLANG,           "-fsyntax-only",   "-resource-dir",
      CGO_TIDY_CLANG_RESOURCES, "-Wno-everything", "-fno-spell-checking",
      "-fno-caret-diagnostics", "-ferror-limit=0", "-fbracket-depth=1024"};
  Arguments.insert(Arguments.end(), {"-Xclang", "-disable-pragma-debug-crash"});
  llvm::append_range(Arguments, Command.Flags);
  Arguments.push_back(Command.MainFile);

  const auto Disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      watchedFiles(Files, Command.Remapped, InputsRead));
  const auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[Path, Text] : Command.InMemory)
    Memory->addFile(Path, 0, llvm::MemoryBuffer::getMemBuffer(Text));
  Disk->pushOverlay(Memory);
  const auto Manager =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), Disk);

  ErrorCollector Collected(Command, Project);
  clang::tooling::ToolInvocation Tool(Arguments, std::move(Action), Manager.get());
  Tool.setDiagnosticConsumer(&Collected);
  Tool.run();
  return std::move(Collected.Errors);
}

} // namespace cgotidy
