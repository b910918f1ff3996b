#include "checks/rewrite/CastEdits.h"

#include "checks/text/Tokens.h"
#include "checks/text/Words.h"

namespace cgotidy {

CodeFix CastEditor::convert(const Location &Where, const GoCastSite &Site, const GoType &From,
                            const GoType &To) {
  const StringRef Text = Files.text(Where.File);
  const Range Whole = Site.Read.size() > 0 ? Site.Read : Range{Where.Offset, Site.End};
  const auto IsComment = [](const Token &Next) { return Next.Kind == TokenKind::Comment; };
  const bool AreAlike = From.isNumber() && To.isNumber() && From.Kind != GoKind::Bool &&
                        To.Kind != GoKind::Bool &&
                        (From.Kind == GoKind::Float) == (To.Kind == GoKind::Float);
  CodeFix Fix;
  if (AreAlike && Site.Read.size() > 0) {
    const std::string Head =
        Files.text(Where.File, Site.Type).str() + (Site.IsPointer ? "(*" : "(");
    Fix.Edits = {
        {Where.File, Site.Read, {Head, Site.Operand, std::string(")")}, /*IsGoCode=*/true}};
  } else if (AreAlike && Site.Statement.size() > 0 && !Site.OperandType.empty()) {
    Fix = throughTemporary(Where, Site);
  }
  if (Fix.Edits.empty() || llvm::any_of(tokenize(Text, Whole, Language::Go), IsComment))
    return {{}, {Grade::None, {}}};
  Fix.UnsafeMentions = mentionsOfUnsafe(Text, Whole) - mentionsOfUnsafe(Text, Site.Operand);
  return Fix;
}

CodeFix CastEditor::throughTemporary(const Location &Where, const GoCastSite &Site) {
  const StringRef Text = Files.text(Where.File);
  const std::string Operand = Files.text(Where.File, Site.Operand).str();
  const StringRef Last = StringRef(Operand).substr(Operand.rfind('.') + 1);
  std::string &Name = Names[Where];
  for (unsigned Number = 1; Name.empty(); ++Number) {
    const std::string Candidate = "c" + Last.take_front().upper() + Last.drop_front().str() +
                                  (Number > 1 ? std::to_string(Number) : "");
    if (!findName(Text, Candidate) &&
        Taken.emplace(Where.File + ":" + std::to_string(Site.Declaration), Candidate).second)
      Name = Candidate;
  }
  const unsigned Begin = Site.Statement.Begin;
  const StringRef Line = Text.slice(startOfLine(Text, Begin), Begin);
  const std::string Break = Line.trim().empty() ? (newlineAt(Text, Begin) + Line).str() : "; ";
  // A comment at the end of the line stays with the call.
  const unsigned LineEnd = endOfLine(Text, Site.Statement.End);
  const StringRef Rest = Text.slice(Site.Statement.End, LineEnd).trim();
  const unsigned End = Line.trim().empty() && Rest.starts_with("//") ? LineEnd : Site.Statement.End;
  CodeFix Fix;
  Fix.Edits = {
      {Where.File,
       {Begin, Begin},
       {Name + " := " + Files.text(Where.File, Site.Type).str() + "(" + Operand + ")" + Break},
       true},
      {Where.File, {Where.Offset, Site.End}, {"&" + Name}, true},
      {Where.File,
       {End, End},
       {Break + Operand + " = " + Site.OperandType + "(" + Name + ")"},
       true}};
  Fix.Graded.lower(Grade::Unsafe,
                   {Where, "C may keep this address, or take it for the first of several"});
  return Fix;
}

} // namespace cgotidy
