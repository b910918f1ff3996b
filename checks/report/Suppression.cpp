#include "checks/report/Suppression.h"

#include "checks/text/Tokens.h"
#include "checks/text/Words.h"

#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"

namespace cgotidy {

static bool matchesGlob(StringRef Glob, StringRef Name) {
  const auto Pattern = llvm::expectedToOptional(llvm::GlobPattern::create(Glob));
  return Pattern && Pattern->match(Name);
}

/// Arguments is what follows the keyword. As in clang-tidy, no list means every check.
static bool namesCheck(StringRef Arguments, StringRef Check) {
  Arguments = Arguments.split('\n').first;
  if (!Arguments.consume_front("(") || !Arguments.contains(')'))
    return true;
  return llvm::any_of(splitList(Arguments.split(')').first, ","),
                      [&](const std::string &Name) { return matchesGlob(Name, Check); });
}

static bool hasNoLint(StringRef Text, unsigned Offset, StringRef Check) {
  constexpr StringRef Keyword = "NOLINT";
  const unsigned Line = startOfLine(Text, Offset);
  const unsigned LineBefore = Line == 0 ? 0 : startOfLine(Text, Line - 1);
  Text = Text.take_front(endOfLine(Text, Offset));
  int OpenBlocks = 0;
  for (size_t At = Text.find(Keyword); At != StringRef::npos; At = Text.find(Keyword, At + 1)) {
    const StringRef Rest = Text.substr(At + Keyword.size());
    const StringRef Kind = Rest.take_while(llvm::isAlpha);
    if (!namesCheck(Rest.drop_front(Kind.size()), Check))
      continue;
    if ((Kind.empty() && At >= Line) || (Kind == "NEXTLINE" && LineBefore <= At && At < Line))
      return true;
    if (At < Offset)
      OpenBlocks += int(Kind == "BEGIN") - int(Kind == "END");
  }
  return OpenBlocks > 0;
}

static bool standsFor(StringRef Written, StringRef Check) {
  return Written == "all" || Written == "cgo-tidy" || matchesGlob(Written, Check);
}

static std::vector<std::string> checksBeforeReason(StringRef Arguments) {
  static const llvm::Regex List("^[ \t]+([A-Za-z*][A-Za-z0-9_*-]*(, *[A-Za-z0-9_*-]+)*)");
  SmallVector<StringRef, 3> Parts;
  return splitList(List.match(Arguments, &Parts) ? Parts[1] : "", ",");
}

static std::vector<std::string> checksNamedIn(StringRef Comment) {
  static const llvm::Regex NoLint("^nolint(:([A-Za-z0-9_*, -]+)|[ \t]|$)");
  Comment.consume_back("*/");
  Comment = Comment.drop_front(2).trim();
  if (SmallVector<StringRef, 3> Parts; NoLint.match(Comment, &Parts))
    return splitList(Parts[2].empty() ? "all" : Parts[2], ", ");
  if (Comment.consume_front("cgo-tidy:") && (Comment = Comment.ltrim()).consume_front("ignore"))
    return checksBeforeReason(Comment);
  return {};
}

/// Where the declaration or statement ends that starts with the first token.
static unsigned endOfStatement(StringRef Text, ArrayRef<Token> Code, Language Syntax) {
  if (Syntax == Language::Go && Code.front().is("package"))
    return WholeFile.End;
  int Depth = 0;
  for (const Token &Next : Code) {
    Depth += int(Next.opens()) - int(Next.closes());
    const bool EndsInGo = Next.Kind == TokenKind::Word || Next.Kind == TokenKind::Quoted ||
                          Next.closes() || Text.take_front(Next.end()).ends_with("++") ||
                          Text.take_front(Next.end()).ends_with("--");
    const bool MayEnd = Next.is(";") || Next.is(",") || Next.is("}") ||
                        Next.Kind == TokenKind::Directive || (Syntax == Language::Go && EndsInGo);
    const unsigned LineEnd = endOfLine(Text, Next.end());
    const bool IsLastOnLine = &Next == &Code.back() || (&Next + 1)->Begin > LineEnd;
    if (Depth < 0 || (Depth == 0 && MayEnd && IsLastOnLine))
      return Depth < 0 ? Next.Begin : LineEnd;
  }
  return Code.back().end();
}

/// As in golangci-lint, a comment covers its own line and, if it has that to itself, all of what
/// stands right below it.
static void readComments(StringRef Text, Range Part, Language Syntax,
                         std::vector<SuppressingComment> &Into) {
  const std::vector<Token> Tokens = tokenize(Text, Part, Syntax);
  const std::vector<Token> Code = tokenizeCode(Text, Part, Syntax);
  for (const Token &Comment : Tokens) {
    if (Comment.Kind != TokenKind::Comment || checksNamedIn(Comment.Text).empty())
      continue;
    Range Covered{startOfLine(Text, Comment.Begin), endOfLine(Text, Comment.end())};
    const auto Below =
        ArrayRef(Code).drop_while([&](const Token &Next) { return Next.Begin < Comment.Begin; });
    bool IsAbove =
        !Below.empty() && (&Comment == Tokens.data() || (&Comment - 1)->end() <= Covered.Begin);
    for (const Token *Next = &Comment; IsAbove && Next->Kind == TokenKind::Comment; ++Next)
      IsAbove = Text.slice(Next->end(), (Next + 1)->Begin).count('\n') <= 1;
    if (IsAbove)
      Covered.End = endOfStatement(Text, Below, Syntax);
    Into.push_back({Covered, checksNamedIn(Comment.Text)});
  }
}

/// Any run of Go comments may be a preamble, whose C has comments of its own.
static void readPreambleComments(StringRef GoText, std::vector<SuppressingComment> &Into) {
  std::string CText = GoText.str();
  std::optional<Range> Run;
  for (const Token &Next : tokenize(GoText, WholeFile, Language::Go)) {
    if (Next.Kind == TokenKind::Comment) {
      CText.replace(Next.Begin, 2, "  ");
      Run = Range{Run ? Run->Begin : Next.Begin, Next.end()};
    } else if (Run) {
      readComments(CText, *std::exchange(Run, std::nullopt), Language::C, Into);
    }
  }
}

bool Suppressions::hasCommentOn(const Location &Where, StringRef CheckName) {
  const auto [Entry, IsNew] = CommentsByFile.try_emplace(Where.File);
  const StringRef Text = Files.text(Where.File);
  if (IsNew && (Text.contains("nolint") || Text.contains("cgo-tidy:"))) {
    readComments(Text, WholeFile, isGoFile(Where.File) ? Language::Go : Language::C, Entry->second);
    if (isGoFile(Where.File))
      readPreambleComments(Text, Entry->second);
  }
  const auto IsThisCheck = [&](StringRef Name) { return standsFor(Name, CheckName); };
  return llvm::any_of(Entry->second, [&](const SuppressingComment &Comment) {
    return Comment.Covered.contains(Where.Offset) && llvm::any_of(Comment.CheckNames, IsThisCheck);
  });
}

bool Suppressions::covers(const Finding &Found, ArrayRef<Location> Mirrors) {
  const auto HasComment = [&](const Location &Where) {
    return hasCommentOn(Where, Found.CheckName);
  };
  return hasNoLint(Files.text(Found.Where.File), Found.Where.Offset, Found.CheckName) ||
         HasComment(Found.Where) ||
         (Found.MirrorAt.File.empty() ? llvm::any_of(Mirrors, HasComment)
                                      : HasComment(Found.MirrorAt));
}

std::string faultInIgnoreComment(StringRef Arguments, Catalogue Checks) {
  const auto Known = llvm::to_vector(llvm::map_range(Checks, std::mem_fn(&Check::Name)));
  const std::vector<std::string> Names = checksBeforeReason(Arguments);
  if (Names.empty())
    return "this comment ignores nothing; write 'cgo-tidy:ignore CHECK reason'";
  for (const std::string &Written : Names)
    if (llvm::none_of(Known, [&](StringRef Name) { return standsFor(Written, Name); }))
      return "'" + Written + "' is no check; did you mean '" + nearestWord(Written, Known).str() +
             "'?";
  return "";
}

} // namespace cgotidy
