#include "checks/csource/Compiler.h"

#include "checks/csource/CgoText.h"
#include "checks/csource/Preprocessing.h"
#include "checks/csource/Probes.h"
#include "checks/csource/UnitReader.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Path.h"

namespace cgotidy {
namespace {

using namespace clang;

/// Later errors mostly follow from the first ones.
constexpr size_t MaxErrors = 3;

/// The file that is handed to Clang, which for a preamble is made up.
struct MainFile {
  std::string Path;
  std::string Text;
  /// Errors from here on are about names that the preamble does not declare.
  size_t ProbesOffset = SIZE_MAX;
  /// Where to report an error that has no place of its own.
  Location Fallback;
};

MainFile mainFileOf(const CompileJob &Job) {
  if (!isGoFile(Job.File))
    return {Job.File, "", SIZE_MAX, {Job.File, 0}};
  MainFile Main;
  Main.Path = (llvm::sys::path::parent_path(Job.File) + "/" + GeneratedFilePrefix + "main.c").str();
  const std::string Head = cgoPrologue().str() + includeLine(Job.File);
  Main.Text = Head + probeSource(Job.Names);
  Main.ProbesOffset = Main.Text.find('\n', Head.size());
  Main.Fallback = {Job.File,
                   static_cast<unsigned>(StringRef(Job.Generated.at(Job.File)).rtrim().size())};
  return Main;
}

class ErrorCollector : public DiagnosticConsumer {
public:
  ErrorCollector(const MainFile &Main, const Project &Home, CUnit &Unit)
      : Main(Main), Home(Home), Unit(Unit) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || Unit.Errors.size() >= MaxErrors)
      return;
    Location Where;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &Sources = Info.getSourceManager();
      const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Info.getLocation());
      if (File == Sources.getMainFileID() && Offset > Main.ProbesOffset)
        return;
      Where = Locator(Sources, Home).locate(Info.getLocation());
    }
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Unit.Errors.push_back({Where.File.empty() ? Main.Fallback : Where, Message.str().str()});
  }

private:
  const MainFile &Main;
  const Project &Home;
  CUnit &Unit;
};

class Consumer : public ASTConsumer {
public:
  Consumer(const CompileJob &Job, Locator &Places, CUnit &Unit)
      : Job(Job), Places(Places), Unit(Unit) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Places.isInProject(Function->getLocation());
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    TypeReader Types(Context, Places, Unit);
    readProbes(Job.Names, Types, Unit);
    for (const std::string &Tag : Job.Tags)
      if (const auto *Record = Context.getTranslationUnitDecl()
                                   ->lookup(&Context.Idents.get(Tag))
                                   .find_first<RecordDecl>())
        Types.read(*Record);
    readProjectCode(Types, Unit);
    Types.finish();
  }

private:
  const CompileJob &Job;
  Locator &Places;
  CUnit &Unit;
};

class Action : public ASTFrontendAction {
public:
  Action(const CompileJob &Job, const Project &Home, const SourceFiles &Files, CUnit &Unit)
      : Job(Job), Home(Home), Files(Files), Unit(Unit) {}

protected:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    const auto Remap = [&](StringRef Path, StringRef Text) {
      Compiler.getPreprocessorOpts().addRemappedFile(
          Path, llvm::MemoryBuffer::getMemBuffer(Text, Path).release());
    };
    for (const auto &[Path, Text] : Files.overlay())
      if (!isGoFile(Path))
        Remap(Path, Text);
    for (const auto &[Path, Text] : Job.Generated)
      Remap(Path, Text);
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Places = std::make_unique<Locator>(Compiler.getSourceManager(), Home);
    Compiler.getPreprocessor().addPPCallbacks(recordPreprocessing(*Places, Unit));
    return std::make_unique<Consumer>(Job, *Places, Unit);
  }

private:
  const CompileJob &Job;
  const Project &Home;
  const SourceFiles &Files;
  CUnit &Unit;
  std::unique_ptr<Locator> Places;
};

void readRecordsIn(const DeclContext &Scope, const llvm::StringSet<> &WantedIds,
                   TypeReader &Types) {
  for (const Decl *Declaration : Scope.decls()) {
    const auto *Record = dyn_cast<RecordDecl>(Declaration);
    if (Record && Record->isCompleteDefinition() && WantedIds.contains(Types.idOf(*Record)))
      Types.read(*Record);
    if (Record || isa<LinkageSpecDecl, NamespaceDecl>(Declaration))
      readRecordsIn(*cast<DeclContext>(Declaration), WantedIds, Types);
  }
}

} // namespace

CUnit compile(const CompileJob &Job, const Project &Home, const SourceFiles &Files) {
  const MainFile Main = mainFileOf(Job);
  // Warnings are off because Clang makes errors of some that GCC lets pass.
  std::vector<std::string> Command = {
      CGO_TIDY_CLANG,    "-fsyntax-only",       "-resource-dir=" CGO_TIDY_CLANG_RESOURCES,
      "-Wno-everything", "-fno-spell-checking", "-fno-caret-diagnostics",
      "-ferror-limit=0", "-fbracket-depth=1024"};
  llvm::append_range(Command, Job.Flags);
  Command.push_back(Main.Path);

  const auto Disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::createPhysicalFileSystem().release());
  if (Main.Path != Job.File) {
    const auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Memory->addFile(Main.Path, 0, llvm::MemoryBuffer::getMemBuffer(Main.Text));
    Disk->pushOverlay(Memory);
  }
  const auto Manager = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);

  CUnit Unit;
  ErrorCollector Errors(Main, Home, Unit);
  tooling::ToolInvocation Invocation(Command, std::make_unique<Action>(Job, Home, Files, Unit),
                                     Manager.get());
  Invocation.setDiagnosticConsumer(&Errors);
  Invocation.run();
  return Unit;
}

CUnit readRecords(ASTContext &Context, const Project &Home, const llvm::StringSet<> &WantedIds) {
  CUnit Unit;
  Locator Places(Context.getSourceManager(), Home);
  TypeReader Types(Context, Places, Unit);
  readRecordsIn(*Context.getTranslationUnitDecl(), WantedIds, Types);
  Types.finish();
  return Unit;
}

} // namespace cgotidy
