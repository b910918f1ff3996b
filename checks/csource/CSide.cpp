#include "checks/csource/CSide.h"

#include "checks/csource/CgoText.h"
#include "checks/csource/CompileDatabase.h"
#include "checks/csource/Flags.h"
#include "checks/csource/PackageNames.h"
#include "checks/source/Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

#include <set>

namespace cgotidy {

/// Preambles that hold nothing but the same few directives mean the same, so
/// one compile serves them all. Any other preamble gets a key of its own.
static std::string sharingKey(const CgoFile &File, llvm::StringRef Preamble) {
  std::string Key = File.IsActive ? "active\n" : "inactive\n";
  for (const Token &Next : tokenizeCode(Preamble, {0, static_cast<unsigned>(Preamble.size())})) {
    if (Next.Kind != TokenKind::Directive || Next.Text.find_first_of("{(") != llvm::StringRef::npos)
      return File.Path;
    Key += Next.Text.str() + "\n";
  }
  return Key;
}

static std::vector<std::string> namesToProbe(const std::vector<const CgoFile *> &Group,
                                             const std::vector<std::string> &Markers) {
  std::set<std::string> Names(Markers.begin(), Markers.end());
  Names.insert("char");
  for (const CgoFile *File : Group) {
    for (const CNameUse &Use : File->Names) {
      Names.insert(Use.Name);
      if (llvm::StringRef Measured = Use.Name; Measured.consume_front("sizeof_"))
        Names.insert(Measured.str());
    }
  }
  return {Names.begin(), Names.end()};
}

/// A package without preambles can only be marking other packages' structs.
static std::vector<std::string> markersSeenBy(const GoPackage &Package,
                                              const std::vector<GoPackage> &Packages) {
  std::vector<std::string> Markers;
  for (const GoPackage &Other : Packages)
    if (&Other == &Package || Other.CgoFiles.empty())
      llvm::append_range(Markers, Other.Markers);
  return Markers;
}

static UnitRole roleIn(const GoPackage &Package) {
  return Package.IsRequested ? UnitRole::Required : UnitRole::Supporting;
}

void CSideReader::compileAll(const std::vector<PendingUnit> &Pending, CSide &Side) {
  const size_t First = Side.Units.size();
  llvm::DefaultThreadPool Threads;
  for (const PendingUnit &Next : Pending) {
    const CompileJob &Job = Next.Job;
    std::shared_ptr<CUnit> &Facts = Compiled[llvm::join_items(
        "\n\n", Job.File, llvm::join(Job.Flags, "\n"), llvm::join(Job.Names, " "))];
    if (!Facts) {
      Facts = std::make_shared<CUnit>();
      Threads.async([this, &Job, Unit = Facts.get()] { *Unit = compile(Job, Home, Files); });
    }
    Side.Units.push_back({Job.File, Next.Role, Next.Package, Facts});
  }
  Threads.wait();

  for (const CompiledUnit &Unit : llvm::drop_begin(Side.Units, First)) {
    for (Note Error : Unit.Role == UnitRole::Required ? Unit.Facts->Errors : std::vector<Note>()) {
      if (const std::string Advice = adviceOnHeaders(On); !Advice.empty())
        Error.Message += llvm::StringRef(Error.Message).ends_with("file not found")
                             ? ": " + Advice
                             : " (for " + On.name() + ")";
      Side.Errors.push_back(std::move(Error));
    }
  }
}

CSide CSideReader::readPackages(const std::vector<GoPackage> &Packages) {
  CSide Side;
  std::vector<PendingUnit> Preambles;
  for (const GoPackage &Package : Packages) {
    const PackageFlags Flags = packageFlags(Package, On, Files);
    if (Package.IsRequested)
      llvm::append_range(Side.Errors, Flags.Errors);

    CompileJob CFile{
        "", Flags.C, {{Package.Folder + "/_cgo_export.h", exportHeader(Package)}}, {}, {}};
    std::map<std::string, std::vector<const CgoFile *>> Groups;
    for (const CgoFile &File : Package.CgoFiles) {
      const std::string Text = preambleText(Files.text(File.Path), File.Preamble);
      Groups[sharingKey(File, Text)].push_back(&File);
      if (!File.Exports.empty())
        CFile.Generated[File.Path] = Text;
    }
    for (const auto &[Key, Group] : Groups) {
      const CgoFile &File = *Group.front();
      const FileTexts Text = {{File.Path, preambleText(Files.text(File.Path), File.Preamble)}};
      const CompileJob Job{
          File.Path, Flags.C, Text, namesToProbe(Group, markersSeenBy(Package, Packages)), {}};
      Preambles.push_back({Job, File.IsActive ? roleIn(Package) : UnitRole::Guessed, &Package});
    }
    CompileJob CxxFile = CFile;
    CxxFile.Flags = Flags.Cxx;
    CAndCxxJobs[Package.Folder] = {std::move(CFile), std::move(CxxFile)};
  }
  compileAll(Preambles, Side);

  std::vector<PendingUnit> CFiles;
  for (const GoPackage &Package : Packages) {
    // The go command compiles C files only in a package that uses cgo.
    if (llvm::none_of(Package.CgoFiles, [](const CgoFile &File) { return File.IsActive; }))
      continue;
    const std::vector<std::string> Tags = tagsDeclaredAsBytes(unitsOf(Package, Side));
    for (const std::string &Path : Package.CFiles) {
      CompileJob Job =
          isCxxFile(Path) ? CAndCxxJobs[Package.Folder].second : CAndCxxJobs[Package.Folder].first;
      Job.File = Path;
      Job.Tags = Tags;
      CFiles.push_back({std::move(Job), roleIn(Package), &Package});
    }
  }
  compileAll(CFiles, Side);

  for (const GoPackage &Package : Packages)
    Side.Packages[Package.Folder] = mergeNames(unitsOf(Package, Side));
  return Side;
}

static std::vector<std::string> unreadAmong(std::vector<std::string> Paths, const CSide &Side) {
  llvm::StringSet<> Read;
  for (const CompiledUnit &Unit : Side.Units)
    if (Unit.isUsable())
      for (const auto &[Path, Skipped] : Unit.Facts->Skipped)
        Read.insert(Path);
  llvm::erase_if(Paths, [&](const std::string &Path) { return Read.contains(Path); });
  return Paths;
}

/// Only a file that names one of the project's structs, or includes a file
/// that defines one, is worth a guess.
std::vector<CSideReader::PendingUnit> CSideReader::guessesFor(const std::vector<std::string> &Paths,
                                                              const CSide &Side) const {
  llvm::StringSet<> Clues;
  std::set<std::string> HeaderFolders;
  for (const CompiledUnit &Unit : Side.Units) {
    for (const auto &Entry : Unit.Facts->Records) {
      const RecordDefinition &Record = Entry.second;
      if (!Home.mayEdit(Record.Where.File))
        continue;
      Clues.insert(Record.Names.begin(), Record.Names.end());
      Clues.insert(llvm::sys::path::filename(Record.Where.File));
      HeaderFolders.insert(llvm::sys::path::parent_path(Record.Where.File).str());
    }
  }
  const auto IsClue = [&](const Token &Next) {
    if (Next.Kind == TokenKind::Directive)
      return Clues.contains(llvm::sys::path::filename(
          Next.Text.drop_back().substr(Next.Text.find_first_of("<\"") + 1)));
    return Clues.contains(Next.Text);
  };

  std::vector<PendingUnit> Guesses;
  for (const std::string &Path : Paths) {
    const llvm::StringRef Text = Files.text(Path);
    if (CAndCxxJobs.empty() ||
        llvm::none_of(tokenizeCode(Text, {0, static_cast<unsigned>(Text.size())}), IsClue))
      continue;
    const auto Own = CAndCxxJobs.find(llvm::sys::path::parent_path(Path).str());
    const auto &[C, Cxx] = (Own == CAndCxxJobs.end() ? CAndCxxJobs.begin() : Own)->second;
    CompileJob Job = isCxxFile(Path) ? Cxx : C;
    Job.File = Path;
    for (const std::string &Folder : HeaderFolders)
      Job.Flags.push_back("-idirafter" + Folder);
    Guesses.push_back({std::move(Job), UnitRole::Guessed, nullptr});
  }
  return Guesses;
}

void CSideReader::readRest(llvm::StringRef DatabaseFolder, CSide &Side) {
  if (llvm::Expected<std::vector<CompileJob>> Jobs =
          DatabaseFolder.empty() ? std::vector<CompileJob>()
                                 : readCompileDatabase(DatabaseFolder, On)) {
    std::vector<PendingUnit> Pending;
    for (CompileJob &Job : *Jobs)
      Pending.push_back({std::move(Job), UnitRole::Supporting, nullptr});
    compileAll(Pending, Side);
  } else {
    Side.Errors.push_back({{}, llvm::toString(Jobs.takeError())});
  }

  // Sources go first, since they bring in most headers in their proper setting.
  Side.UnreadFiles = Home.cFiles();
  for (const bool Headers : {false, true}) {
    std::vector<std::string> Paths = unreadAmong(Side.UnreadFiles, Side);
    llvm::erase_if(Paths, [&](const std::string &Path) { return isHeader(Path) != Headers; });
    compileAll(guessesFor(Paths, Side), Side);
  }
  Side.UnreadFiles = unreadAmong(std::move(Side.UnreadFiles), Side);
}

} // namespace cgotidy
