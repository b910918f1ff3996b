// One text search stands in for every language, folder and script that is not read as code.

#include "checks/safety/BuildFiles.h"
#include "checks/safety/Hazards.h"

namespace cgotidy {

namespace path = llvm::sys::path;

namespace {

/// Which files can mean a thing when they use its name. Each level is a subset of the one before.
enum class Visibility : uint8_t {
  /// A function or a variable that the linker knows. Libraries count too.
  Linked,
  /// A struct or a mirror. Only the project's own files count.
  Project,
  /// Any other Go name.
  Go,
};

/// What a name stands for. That decides how a file must spell it for a mention to count.
enum class NameKind : uint8_t { Header, Type, Linked, Other };

struct Meaning {
  Visibility SeenFrom = Visibility::Project;
  const CType *C = nullptr;
  const GoType *Go = nullptr;
};

/// Whether the word is written as a type, as in `struct rec`, `} rec;`, `Rec{`, `sizeof(rec)`, `rec
/// r = {`, `rec *r` or `class rec(Structure)`.
bool isSpelledAsType(StringRef Text, size_t At, StringRef Word) {
  static const llvm::Regex Leads("((struct|union|type)[ \t]+|\\} *|C\\.|sizeof *\\(|\\[\\]\\*?)$");
  static const llvm::Regex Follows("^(\\{| ?\\*[a-z_)]| +[a-z_]+ *(= *\\{|;|\\[)|.*Structure)");
  const StringRef Before = Text.slice(startOfLine(Text, At), At).take_back(40);
  const StringRef After = Text.substr(At + Word.size(), 80).split('\n').first;
  return Word.ends_with("_t") || Word.starts_with("struct_") || Leads.match(Before) ||
         Follows.match(After);
}

/// Whether the word is written as a symbol. An everyday word must be called, selected or quoted.
bool isSpelledAsSymbol(StringRef Text, size_t At, StringRef Word, FileKind Kind) {
  if (Word.contains('_') || llvm::any_of(Word.drop_front(), llvm::isUpper))
    return true;
  const StringRef After = Text.substr(At + Word.size());
  return Kind != FileKind::Data && Kind != FileKind::Page && Kind != FileKind::Yaml &&
         (After.starts_with("(") || (At > 0 && StringRef(".:>\"'").contains(Text[At - 1])));
}

/// The parts of a file that are not prose.
SmallVector<StringRef, 1> codeIn(StringRef Text, FileKind Kind) {
  if (Kind != FileKind::Page)
    return {Text};
  SmallVector<StringRef, 1> Scripts;
  for (const StringRef Rest : llvm::drop_begin(llvm::split(Text, "<script")))
    Scripts.push_back(Rest.split("</script").first);
  return Scripts;
}

bool isInCommentLine(StringRef Text, size_t At, FileKind Kind) {
  if (Kind != FileKind::Script && Kind < FileKind::Shell)
    return false;
  // The line may instead be a directive, in C that the script holds.
  const StringRef Before = Text.slice(startOfLine(Text, At), At).ltrim();
  return Before.starts_with("# ") && !Before.contains("include") && !Before.contains("define");
}

class FileSearch {
public:
  FileSearch(const SharedStructs &Structs, const ProjectRoots &Project, TextIncludes &Includes,
             Restrictions &Into)
      : Structs(Structs), Project(Project), Includes(Includes), Into(Into) {}

  void learn(const TargetSnapshot &Snapshot) {
    for (const CompiledUnit &Unit : Snapshot.C.usableUnits())
      learn(*Unit.Facts);
    for (const GoUse &Use : Snapshot.Go.Uses) {
      const bool IsOwnName = Use.Field == Use.Type->Name ||
                             Use.Field == Use.Type->Name.substr(0, Use.Type->Name.find('['));
      if (Use.Kind == GoUseKind::Exported)
        Meanings[Use.Field][NameKind::Linked].push_back({Visibility::Linked, nullptr, Use.Type});
      else if (Use.Kind == GoUseKind::Declared)
        Meanings[Use.Field][IsOwnName ? NameKind::Type : NameKind::Other].push_back(
            {IsOwnName && !Structs.recordsBehind(*Use.Type).empty() ? Visibility::Project
                                                                    : Visibility::Go,
             nullptr, Use.Type});
    }
    // restrictByUnreadCode() searches the C that was not compiled, so this search leaves it out.
    for (const std::string &Path : Snapshot.C.UnreadFiles)
      if (!Project.isVendored(Path))
        ReadAsCode.insert(Path);
    for (const std::string &Path : Snapshot.Go.Files) {
      ReadAsCode.insert(Path);
      GoFolders.insert(path::parent_path(Path));
    }
    for (const auto &[Number, Folder] : llvm::enumerate(Snapshot.Listing.Graph.folders()))
      if (!Snapshot.Summarized.test(Number))
        Unconcerned.insert(Folder.Path);
    ImportPaths.insert(Snapshot.Go.ImportPaths.begin(), Snapshot.Go.ImportPaths.end());
  }

  /// Adds the name of a `void *` function or variable, since another language may define or use it.
  void learn(const UntypedPlace &Place) {
    if (Place.Slot->isSymbol() && !Place.Slot->symbol().isStatic())
      Meanings[Place.Slot->Name][NameKind::Linked].push_back({Visibility::Project, Place.Record});
  }

  bool isUnread(StringRef Path) const {
    return !ReadAsCode.contains(Path) &&
           !(isGoFile(Path) && Unconcerned.contains(path::parent_path(Path))) &&
           !ReadAsCode.contains(realPath(Path));
  }

  void search(const FileContents &File) {
    const bool IsForeign = Project.isVendored(File.Path) || File.Path.contains("/node_modules/");
    const StringRef Name = path::filename(File.Path);
    if (isGoFile(Name) && !mayImportProject(File))
      return File.Bytes.contains("\"C\"") ? search(File, Visibility::Linked) : void();
    if (Name.contains(".go") || Name.ends_with_insensitive(".s"))
      return search(File, IsForeign && !isGoFile(Name) ? Visibility::Linked : Visibility::Go);
    search(File, File.IsLibrary || IsForeign ? Visibility::Linked : Visibility::Project);
  }

  void search(const FileContents &File, Visibility Sees) {
    Kind = File.IsLibrary ? FileKind::Code
           : kindOfFile(File.Path) == FileKind::Code && File.Bytes.starts_with("#!")
               ? FileKind::Shell
               : kindOfFile(File.Path);
    Script = Listers.add(Kind, File.Bytes);
    Told.clear();
    const auto Visit = [&](StringRef Word) {
      const size_t Start = Word.data() - File.Bytes.data();
      const StringRef Rest = File.Bytes.substr(Start + Word.size());
      // Object files for macOS put an underscore before each name.
      if (File.IsLibrary)
        return match(Word.drop_front(Word.starts_with("_") ? 1 : 0), Sees, File, 0);
      if ((Script || Kind == FileKind::Script) && File.Bytes.take_front(Start).ends_with("*.") &&
          !Rest.starts_with("."))
        matchPattern(Word, Sees, File, Start - 2);
      if (Rest.starts_with(".h")) {
        const size_t Begin = File.Bytes.find_last_of(" \t\n/\\\"'<(=:,", Start) + 1;
        const size_t End =
            Start + Word.size() + 1 + Rest.drop_front().take_while(llvm::isAlpha).size();
        match(File.Bytes.slice(Begin, End), Sees, File, Begin);
      }
      if (!isStemOfSourceOrOutput(Rest))
        match(Word, Sees, File, Start);
    };
    for (const StringRef Part : codeIn(File.Bytes, Kind))
      forEachWord(Part, Visit);
  }

  /// Judges the headers that build files name. Call it after the search, since one build file's
  /// variables may be used in any other.
  void judgeListedHeaders() {
    for (const auto &[Lister, Header, Why] : ListedHeaders)
      if (!Listers.onlyLists(*Lister, Why.Where.Offset))
        for (const Meaning &Meant : Meanings[Header][NameKind::Header])
          expose(Meant, Why);
  }

private:
  /// Whether Rest, the text after a word, makes the word a file's name, as in `rec.c` or `rec.o`.
  static bool isStemOfSourceOrOutput(StringRef Rest) {
    return Rest.consume_front(".") && llvm::is_contained({"c", "cc", "cpp", "cxx", "h", "o", "go"},
                                                         Rest.take_while(llvm::isAlnum));
  }

  bool mayImportProject(const FileContents &File) const {
    const auto IsImported = [&](const std::string &Path) {
      return File.Bytes.contains(Path + "\"");
    };
    return GoFolders.contains(path::parent_path(File.Path)) || File.Bytes.contains("\"../") ||
           llvm::any_of(ImportPaths, IsImported);
  }

  bool mayEdit(StringRef Path) {
    const auto [Entry, IsNew] = Editable.try_emplace(Path);
    return IsNew ? Entry->second = Project.mayEdit(Path) : Entry->second;
  }

  /// Call this for every unit, since units differ in the typedefs they see and in what a name
  /// means.
  void learn(const CUnit &Unit) {
    for (const auto &[Path, Skipped] : Unit.Skipped)
      if (Unit.Errors.empty())
        ReadAsCode.insert(Path);
    for (const auto &Entry : Unit.Records) {
      const RecordDefinition &Record = Entry.second;
      if (!mayEdit(Record.Where.File))
        continue;
      // A script may name the header by a pattern for its folder.
      if (const StringRef File = Record.Where.File; isHeader(File))
        for (const std::string &Name :
             {path::filename(File).str(), patternFor(File, path::extension(File).drop_front())})
          Meanings[Name][NameKind::Header].push_back({Visibility::Linked, Record.Type});
      for (const std::string &Name : Record.Names)
        for (const std::string &Word : {Name, "struct_" + Name})
          Meanings[Word][NameKind::Type].push_back({Visibility::Project, Record.Type});
    }
    for (const Symbol &Declared : Unit.Declared)
      if (!Declared.isStatic() || isHeader(Declared.Where.File))
        Meanings[Declared.Name][Declared.isStatic() ? NameKind::Other : NameKind::Linked].push_back(
            {Declared.isStatic() ? Visibility::Project : Visibility::Linked, Declared.Type});
  }

  /// How a pattern for the files of a folder is known, whatever leads to that folder.
  std::string patternFor(StringRef File, StringRef Ending) const {
    const StringRef Folder = path::filename(path::parent_path(Project.relativePath(File)));
    return ((Folder.empty() ? "." : Folder) + "/*." + Ending).str();
  }

  /// Matches the pattern whose star is at the offset. Where no folder is spelled before it, it may
  /// be for the script's own, or for any that the line names. A paragraph that takes the sources
  /// too, to format or pack them, makes nothing of what the headers declare.
  void matchPattern(StringRef Ending, Visibility Sees, const FileContents &File, size_t Star) {
    const StringRef Text = File.Bytes;
    if (Text.take_front(Star).ends_with("/")) {
      const size_t Begin = Text.find_last_of(" \t\n/\"'(=:,", Star - 1) + 1;
      const StringRef Folder = Text.slice(Begin, Star - 1);
      if (Folder != "." && Folder.find_first_of("$*})") == StringRef::npos)
        return match((Folder + "/*." + Ending).str(), Sees, File, Begin);
    }
    const StringRef Line = Text.slice(startOfLine(Text, Star), endOfLine(Text, Star));
    const auto [Begin, End] = paragraphAt(Text, Star);
    const StringRef Paragraph = Text.slice(Begin, End);
    if (Paragraph.contains("*.c") || Paragraph.contains("*.go"))
      return;
    match(patternFor(File.Path, Ending), Sees, File, Star);
    forEachWord(Line,
                [&](StringRef Word) { match((Word + "/*." + Ending).str(), Sees, File, Star); });
  }

  void match(StringRef Word, Visibility Sees, const FileContents &File, size_t Offset) {
    const auto Found = Meanings.find(Word);
    if (Found == Meanings.end() || Told.contains(Word) || isInCommentLine(File.Bytes, Offset, Kind))
      return;
    const auto Reason = [&] {
      return File.IsLibrary
                 ? Note{{},
                        ("'" + Project.relativePath(File.Path) + "' has '" + Word +
                         "' in it, and is compiled already")
                            .str()}
                 : Note{{File.Path.str(), static_cast<unsigned>(Offset)},
                        ("this file names '" + Word + "', and is not read as code").str()};
    };
    if (Script && Found->second.begin()->first == NameKind::Header)
      return ListedHeaders.push_back({Script, Found->first(), Reason()});
    for (const auto &[Named, All] : Found->second) {
      if (!leadsIn(Named, File.Bytes, Offset, Word))
        continue;
      const Note Why = Reason();
      for (const Meaning &Meant : All) {
        if (Meant.SeenFrom <= Sees) {
          exposeTo(File, Named, Meant, Why);
          Told.insert(Found->first());
        }
      }
    }
  }

  bool leadsIn(NameKind Named, StringRef Text, size_t At, StringRef Word) const {
    return Kind == FileKind::Code || Named == NameKind::Header ||
           (Named == NameKind::Type && isSpelledAsType(Text, At, Word)) ||
           (Named == NameKind::Linked && isSpelledAsSymbol(Text, At, Word, Kind));
  }

  void expose(const Meaning &Meant, const Note &Why) {
    Meant.C ? Into.exposeDeep(Exposure::Unaccounted, *Meant.C, Why)
            : Into.exposeDeep(Exposure::Unaccounted, *Meant.Go, Why);
  }

  /// Exposes only what the file could reach. An importer follows a private pointer only by
  /// reflection, and C with its own struct of a name does not mean this one.
  void exposeTo(const FileContents &Reader, NameKind Named, const Meaning &Meant, const Note &Why) {
    const StringRef File = Reader.Path;
    if (Meant.Go && isGoFile(File) && !GoFolders.contains(path::parent_path(File)) &&
        !Reader.Bytes.contains("/template\"") && !Reader.Bytes.contains("\"reflect\""))
      return Into.exposeDeep(Exposure::Unaccounted, *Meant.Go, Why, Through::AllButPrivatePointers);
    if (!Meant.C || !(isCFamilyFile(File) || (isGoFile(File) && Named != NameKind::Linked)))
      return expose(Meant, Why);
    RecordWalk().visitWhile(*Meant.C, [&](const CType &Type) {
      if (const RecordDefinition *Record = Structs.definitionOf(Type.Id);
          !Record || !Includes.isHiddenFrom(*Record, File.str()))
        Into.exposeDeep(Exposure::Unaccounted, Type, Why);
      return false;
    });
  }

  struct ListedHeader {
    const BuildFiles::Script *Lister;
    StringRef Header;
    Note Why;
  };

  const SharedStructs &Structs;
  const ProjectRoots &Project;
  TextIncludes &Includes;
  Restrictions &Into;
  StringMap<std::map<NameKind, std::vector<Meaning>>> Meanings;
  StringSet<> ReadAsCode, GoFolders;
  StringMap<bool> Editable;
  /// The Go folders that no address and no type leads to.
  StringSet<> Unconcerned;
  std::set<std::string> ImportPaths;
  BuildFiles Listers;
  std::vector<ListedHeader> ListedHeaders;

  // The file that is being searched.
  FileKind Kind = FileKind::Code;
  const BuildFiles::Script *Script = nullptr;
  /// The names already reported for this file; the first mention of each is enough.
  llvm::DenseSet<StringRef> Told;
};

} // namespace

void restrictByUnreadFiles(SnapshotList Snapshots, ArrayRef<UntypedPlace> Untyped,
                           const SharedStructs &Structs, const ProjectRoots &Project,
                           const SourceFiles &Files, ProjectFiles &Listing, TextIncludes &Includes,
                           Restrictions &Into) {
  FileSearch Search(Structs, Project, Includes, Into);
  for (const auto &Snapshot : Snapshots)
    Search.learn(*Snapshot);
  for (const UntypedPlace &Place : Untyped)
    Search.learn(Place);
  Listing.search([&](StringRef Path) { return Search.isUnread(Path); },
                 [&](const FileContents &File) { Search.search(File); });
  Search.judgeListedHeaders();

  // A Go file counts as read even if its preamble did not compile, so search such preambles here.
  for (const auto &Snapshot : Snapshots)
    for (const CompiledUnit &Unit : Snapshot->C.Units)
      if (Unit.isPreamble() && !Unit.Facts->Errors.empty() && Unit.Role != UnitRole::Guessed)
        Search.search({Unit.File, Snapshot->C.textOf(Unit.File, Files)}, Visibility::Project);
}

} // namespace cgotidy
