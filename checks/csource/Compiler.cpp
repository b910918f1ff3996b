#include "checks/csource/Compiler.h"

#include "checks/csource/CgoText.h"
#include "checks/csource/ConstantReader.h"
#include "checks/csource/Gcc.h"
#include "checks/csource/Invocation.h"
#include "checks/csource/Precompiled.h"
#include "checks/csource/RecordKeys.h"
#include "checks/csource/UnitReader.h"
#include "checks/text/Tokens.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace cgotidy {
namespace {

using namespace clang;

class UnitAction : public ASTFrontendAction {
public:
  UnitAction(const CompileJob &Job, const FileTexts &Remapped, const Precompiled *Parsed,
             const ProjectRoots &Project, CUnit &Unit)
      : Job(Job), Remapped(Remapped), Parsed(Parsed), Project(Project), Unit(Unit) {}

protected:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    for (const auto &[Path, Text] : Remapped)
      Compiler.getPreprocessorOpts().addRemappedFile(
          Path, llvm::MemoryBuffer::getMemBuffer(Text, Path).release());
    if (Parsed)
      Parsed->configure(Compiler);
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    // Otherwise no header is read after one that is missing.
    Compiler.getDiagnostics().setFatalsAsError(Job.Listed == Listing::System);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Places = std::make_unique<Locator>(Compiler.getSourceManager(), Project);
    if (Job.Listed != Listing::System)
      Compiler.getPreprocessor().addPPCallbacks(recordPreprocessing(*Places, Unit));
    Gcc = imitateGcc(Compiler.getPreprocessor(), *Places);
    watchTokens(Compiler, *Places, Gcc.get(), Unit);
    Constants = std::make_unique<ConstantReader>(
        Compiler.getPreprocessor(), Job.ConstantKeys,
        Parsed ? Parsed->Constants.withTails(Job.ConstantKeys) : std::vector<std::string>(),
        Job.Listed == Listing::System);
    return std::make_unique<Consumer>(*this);
  }

private:
  class Consumer : public ASTConsumer {
  public:
    explicit Consumer(UnitAction &Owner) : Owner(Owner) {}

    bool shouldSkipFunctionBody(Decl *Function) override {
      return !Owner.Places->isInProject(Function->getLocation());
    }
    void HandleTagDeclDefinition(TagDecl *Definition) override {
      Nesting.enforce(*Definition);
      Owner.Constants->noteDefinition(*Definition);
      if (Owner.Gcc)
        Owner.Gcc->adjust(*Definition);
      if (const auto *Record = dyn_cast<RecordDecl>(Definition);
          Record && Owner.Job.Listed != Listing::System &&
          (!Owner.Unit.Errors.empty() ||
           (Record->getParentFunctionOrMethod() && !Owner.Unit.BodyErrors.empty())))
        Owner.AfterError.push_back(Record);
    }
    void HandleTranslationUnit(ASTContext &Context) override { Owner.read(Context); }

  private:
    UnitAction &Owner;
    NestingLimit Nesting;
  };

  void read(ASTContext &Context) {
    const std::vector<Decl *> Own = declarationsParsed(Context);
    TypeReader Types(Context, *Places, Unit);
    ValueReader Values(Types);
    FunctionReader Functions(*Places, Unit);
    readProbes(Job.Names, Own, Types, Values, Functions, Unit);
    Constants->read(Own, Types, Unit);
    if (Job.Listed != Listing::None)
      listInterface(Own, /*WithSystemHeaders=*/!Project.contains(Job.File),
                    getCompilerInstance().getPreprocessor(), Types, Unit);
    for (const std::string &Tag : Job.Tags)
      if (const auto *Record = Context.getTranslationUnitDecl()
                                   ->lookup(&Context.Idents.get(Tag))
                                   .find_first<RecordDecl>())
        Types.read(*Record);
    readNamesakes(Own, Types);

    std::vector<Decl *> Walked =
        Parsed ? Parsed->projectDeclarations(getCompilerInstance()) : std::vector<Decl *>();
    llvm::append_range(Walked, Own);
    readProjectCode(Walked, Types, Values, Unit);
    Functions.readAll(Walked);
    std::move(Values).finish(Unit);
    readNamesUsedOutside(Types, Unit);
    Types.finish();
    for (const auto &Entry : Unit.Records)
      Entry.second.Type->IsForGcc = Gcc != nullptr;
    for (const RecordDecl *Record : AfterError)
      if (const auto Read = Unit.Records.find(Types.idOf(*Record)); Read != Unit.Records.end())
        Read->second.Type->IsAfterError = true;

    TypedefsByRecord Typedefs;
    addTypedefs(Own, *Places, Typedefs);
    if (Parsed)
      Types.addNames(Parsed->Typedefs);
    Types.addNames(Typedefs);
    if (Job.Listed == Listing::System)
      blameErrorsOnRecords(Unit);
  }

  void readNamesakes(ArrayRef<Decl *> Own, TypeReader &Types) {
    if (Job.RecordKeys.empty())
      return;
    forEachRecordKey(Own, [&](const std::string &Key, const RecordDecl &Record) {
      if (llvm::binary_search(Job.RecordKeys, Key))
        Types.read(Record);
    });
    for (const std::string &Key : Parsed ? ArrayRef(Job.RecordKeys) : ArrayRef<std::string>())
      for (const Decl *Record : Parsed->recordsWith(Key, getCompilerInstance()))
        Types.read(*cast<RecordDecl>(Record));
  }

  const CompileJob &Job;
  const FileTexts &Remapped;
  const Precompiled *Parsed;
  const ProjectRoots &Project;
  CUnit &Unit;
  std::unique_ptr<Locator> Places;
  std::unique_ptr<GccLayouts> Gcc;
  std::unique_ptr<ConstantReader> Constants;
  std::vector<const RecordDecl *> AfterError;
};

/// Gives a place to the macros that the preamble's shared lines define. They have none yet, since
/// the precompiled header's copy of those lines is in no file.
void locateSharedConstants(const CompileJob &Job, unsigned SharedBytes, CUnit &Unit) {
  const StringRef Text = Job.Generated.at(Job.File);
  const std::vector<cgotidy::Token> Lines = tokenizeCode(Text, {0, SharedBytes});
  for (const cgotidy::Token &Line : llvm::reverse(Lines)) {
    const std::vector<cgotidy::Token> Words = tokenizeCode(Text, {Line.Begin + 1, Line.end()});
    if (Words.size() < 2 || !Words[0].is("define"))
      continue;
    if (const auto Defined = Unit.Constants.find(Words[1].Text.str());
        Defined != Unit.Constants.end() && Defined->second.Where.File.empty())
      Defined->second.Where = {Job.File, Words[1].Begin};
  }
}

} // namespace

CUnit compile(const CompileJob &Job, const Precompiled *Parsed, unsigned ParsedBytes,
              const ProjectRoots &Project, const SourceFiles &Files, Inputs &InputsRead) {
  CUnit Unit;
  Invocation Command{Job.File, Job.Flags, {}, Job.Generated, SIZE_MAX, {Job.File, 0}};
  if (Parsed && Parsed->Header.empty()) {
    // The shared lines did not compile. Compile the whole preamble, so that errors have their
    // place.
    Parsed = nullptr;
  } else if (Parsed) {
    std::string &Text = Command.Remapped.at(Job.File);
    std::replace_if(
        Text.begin(), Text.begin() + ParsedBytes, [](char Byte) { return Byte != '\n'; }, ' ');
    Parsed->addTo(Command);
    Unit.Skipped = Parsed->Preprocessed.Skipped;
    Unit.Dormant = Parsed->Preprocessed.Dormant;
    Unit.Macros = Parsed->Preprocessed.Macros;
    Unit.EmptyExpansions = Parsed->Preprocessed.EmptyExpansions;
    Unit.NamesUsedOutside = Parsed->Preprocessed.NamesUsedOutside;
  }

  std::string Main;
  if (isGoFile(Job.File)) {
    const std::string Head = (Parsed ? "" : cgoPrologue().str()) + includeLine(Job.File);
    Main = Head + probeSource(Job.Names) + ConstantReader::trigger().str();
    Command.MainFile =
        (llvm::sys::path::parent_path(Job.File) + "/" + GeneratedFilePrefix + "main.c").str();
    Command.InMemory[Command.MainFile] = Main;
    // Later errors are about names that the preamble does not declare.
    Command.QuietFrom = Main.find('\n', Head.size());
    Command.Fallback.Offset = StringRef(Job.Generated.at(Job.File)).rtrim().size();
  } else if (Job.Listed == Listing::System) {
    Main = Job.SystemText + ConstantReader::trigger().str();
    Command.MainFile = ("/" + GeneratedFilePrefix + "system.c").str();
    Command.InMemory[Command.MainFile] = Main;
    Command.MaxErrors = SIZE_MAX;
  } else if (!Job.ConstantKeys.empty()) {
    Main = includeLine(Job.File) + ConstantReader::trigger().str();
    Command.MainFile = (llvm::sys::path::parent_path(Job.File) + "/" + GeneratedFilePrefix +
                        "main" + llvm::sys::path::extension(Job.File))
                           .str();
    Command.InMemory[Command.MainFile] = Main;
  }
  // The system's unit is the same for every project, even one that holds those headers.
  const ProjectRoots Roots = Job.Listed == Listing::System ? ProjectRoots() : Project;
  auto Action = std::make_unique<UnitAction>(Job, Command.Remapped, Parsed, Roots, Unit);
  invokeClang(Command, std::move(Action), Roots, Files, InputsRead, Unit);
  if (Parsed)
    locateSharedConstants(Job, ParsedBytes, Unit);
  // After an error any typedef is in doubt, since Clang takes one of an unknown name for an int.
  for (auto &[Name, Meaning] : Unit.Names)
    if (!Unit.Errors.empty() && Meaning.What == CName::Kind::Type && !Meaning.Type->isRecord()) {
      CType *Guess = Unit.Arena.add(CType(*Meaning.Type));
      Guess->IsAfterError = true;
      Meaning.Type = Guess;
    }
  return Unit;
}

} // namespace cgotidy
