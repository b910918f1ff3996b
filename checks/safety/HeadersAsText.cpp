// Code that was read may still handle a header as text: it embeds the file, opens it by its name,
// or hands it to a generator. What it then makes of the members' order is out of sight.

#include "checks/safety/BuildFiles.h"
#include "checks/safety/Hazards.h"
#include "checks/text/Tokens.h"

#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"

namespace cgotidy {

namespace path = llvm::sys::path;

namespace {

class HeaderSearch {
public:
  HeaderSearch(const SharedStructs &Structs, Restrictions &Into) : Into(Into) {
    for (const SharedStruct &Struct : Structs.all())
      if (Struct.Owned.Kind != Owner::Frozen)
        learn(Struct);
    for (const auto &[File, Types] : ByFile)
      if (isHeader(File)) {
        Spellings.insert(path::filename(File).str());
        Spellings.insert("*" + path::extension(File).str());
      }
  }

  bool hasWork() const { return !ByFile.empty(); }

  void search(const FileContents &File) {
    const bool IsGo = isGoFile(File.Path);
    if (IsGo ? File.Bytes.contains("\"package ") || File.Bytes.contains("`package ") ||
                   File.Bytes.contains("\\npackage ") || File.Bytes.count("\npackage ") > 1
             : File.Bytes.contains("\"#include"))
      searchGenerator(File);
    // Most files are ruled out here, before they are split into tokens.
    if (!File.Bytes.contains("//go:embed") && llvm::none_of(Spellings, [&](StringRef Name) {
          return isNamedOutsideIncludes(File.Bytes, Name);
        }))
      return;
    const bool RunsCommands = IsGo
                                  ? File.Bytes.contains("\"os/exec\"")
                                  : File.Bytes.contains("system(") || File.Bytes.contains("popen(");
    const std::vector<Token> Code =
        tokenize(File.Bytes, WholeFile, IsGo ? Language::Go : Language::C);
    const std::vector<StringRef> Starts = startsOfGlobs(Code);
    for (const Token &Next : Code) {
      const Location Where{File.Path.str(), Next.Begin};
      StringRef Text = Next.Text;
      if (Text.consume_front("//go:embed"))
        for (const std::string &Pattern : splitList(Text, " \t\r\"`"))
          exposeEmbedded(Pattern, Where);
      // A string with a space in it is taken for a message to people, unless it may be a command.
      else if (Text.consume_front("//go:generate")
                   ? !isInCompilerCommand(Text, 0)
                   : Next.Kind == TokenKind::Quoted && (RunsCommands || !Text.contains(' ')))
        for (const std::string &Word : splitList(Text, " \t\r\"`=,"))
          exposeNamed(path::filename(Word),
                      StringRef(Word).contains('/') || Text.contains(' ')
                          ? std::vector<StringRef>{""}
                          : Starts,
                      Where);
    }
  }

private:
  void learn(const SharedStruct &Struct) {
    for (const RecordDefinition *Record : Struct.definitions()) {
      ByFile[Record->Where.File].push_back(Record->Type);
      for (const std::string &Name : Record->Names)
        ByName[Name].push_back(Struct.id());
    }
    for (const MirrorSightings &Mirror : mirrorsOf(Struct))
      ByName[Mirror.first().Declaration->Name].push_back(Struct.id());
  }

  /// A program that has the start of a source file in a string prints code. No fix rewrites the
  /// initialisers and literals in that.
  void searchGenerator(const FileContents &File) {
    static const llvm::Regex List("^(\\{|\\) *\\{| [^=;()]{1,60}= *(\\\\n)?[[:space:]]*\\{)");
    for (const Token &Next :
         tokenizeCode(File.Bytes, WholeFile, isGoFile(File.Path) ? Language::Go : Language::C))
      if (Next.Kind == TokenKind::Quoted)
        forEachWord(Next.Text, [&](StringRef Word) {
          const auto Meant = ByName.find(Word);
          if (Meant == ByName.end() ||
              !List.match(Next.Text.substr(Word.end() - Next.Text.begin(), 100)))
            return;
          for (const StringRef Id : Meant->second)
            Into.expose(Exposure::Unaccounted, Id,
                        {{File.Path.str(), Next.Begin},
                         ("code with '" + Word + "' in it may be generated here").str()});
        });
  }

  static bool isNamedOutsideIncludes(StringRef Text, StringRef Name) {
    for (size_t At = Text.find(Name); At < Text.size(); At = Text.find(Name, At + 1))
      if (!Text.slice(startOfLine(Text, At), At).contains("#include"))
        return true;
    return false;
  }

  /// What the names start with that each call finds which takes a pattern: "gen_" for
  /// `Glob(Join(folder, "gen_" + pattern))`, and "" for any other form.
  static std::vector<StringRef> startsOfGlobs(TokenSpan Code) {
    std::vector<StringRef> Starts;
    for (size_t Open = 1; Open < Code.size(); ++Open) {
      if (!Code[Open].is("(") ||
          !(Code[Open - 1].Text.ends_with("Glob") || Code[Open - 1].is("Match")))
        continue;
      TokenSpan Call = Code.slice(Open, matchingBracket(Code, Open) - Open);
      while (Call.back().is(")"))
        Call = Call.drop_back();
      const TokenSpan Sum = Call.take_back(3);
      const bool IsKnown = Sum.size() == 3 && Sum[0].Kind == TokenKind::Quoted && Sum[1].is("+");
      const StringRef Text = IsKnown ? Sum[0].Text.trim("\"`") : "";
      Starts.push_back(Text.substr(Text.rfind('/') + 1));
    }
    return Starts.empty() ? std::vector<StringRef>{""} : Starts;
  }

  /// A pattern that matches a folder embeds everything below it.
  void exposeEmbedded(StringRef Pattern, const Location &Where) {
    Pattern.consume_front("all:");
    Expected<llvm::GlobPattern> Glob = llvm::GlobPattern::create(Pattern);
    if (!Glob)
      return llvm::consumeError(Glob.takeError());
    const std::string Folder = path::parent_path(Where.File).str() + "/";
    for (const auto &[File, Types] : ByFile)
      if (StringRef Part = File; Part.consume_front(Folder))
        for (; !Part.empty(); Part = path::parent_path(Part))
          if (Glob->match(Part) && Part.count('/') == Pattern.count('/'))
            expose(File, Types, Where);
  }

  void exposeNamed(StringRef Name, ArrayRef<StringRef> Starts, const Location &Where) {
    if (Spellings.count(Name.str()) == 0)
      return;
    for (const auto &[File, Types] : ByFile) {
      const StringRef Own = path::filename(File);
      const auto IsStart = [&](StringRef Start) { return Own.starts_with(Start); };
      if (Own == Name ||
          (path::extension(Own) == Name.drop_front() && llvm::any_of(Starts, IsStart)))
        expose(File, Types, Where);
    }
  }

  void expose(StringRef File, ArrayRef<const CType *> Types, const Location &Where) {
    for (const CType *Type : Types)
      Into.expose(Exposure::Unaccounted, Type->Id,
                  {Where, ("'" + path::filename(File) + "' is handled as text here").str()});
  }

  Restrictions &Into;
  std::map<std::string, std::vector<const CType *>> ByFile;
  StringMap<SmallVector<StringRef, 1>> ByName;
  std::set<std::string> Spellings;
};

} // namespace

void restrictByHeadersAsText(const SharedStructs &Structs, const ProjectRoots &Project,
                             ProjectFiles &Listing, Restrictions &Into) {
  HeaderSearch Search(Structs, Into);
  if (Search.hasWork())
    Listing.search(
        [&](StringRef Path) {
          return (isGoFile(Path) || isCFamilyFile(Path)) && !Project.isVendored(Path);
        },
        [&](const FileContents &File) { Search.search(File); });
}

} // namespace cgotidy
