#include "test/fuzz/Invariants.h"

#include "checks/csource/CgoText.h"
#include "checks/rewrite/FieldList.h"
#include "checks/text/Tokens.h"
#include "plugin/protocol/Framing.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <random>

namespace cgotidy::test {

std::string preambleFault(llvm::StringRef GoText) {
  std::vector<Range> Bodies;
  unsigned End = 0;
  for (const Token &Next : tokenize(GoText, WholeFile, Language::Go)) {
    if (Next.Text.empty() || Next.Begin < End || GoText.slice(Next.Begin, Next.end()) != Next.Text)
      return "a token is out of place";
    End = Next.end();
    const bool IsClosed = Next.Text.size() >= 4 && Next.Text.starts_with("/*");
    if (Next.Kind == TokenKind::Comment)
      Bodies.push_back({Next.Begin + 2, End - (IsClosed ? 2 : 0)});
  }
  const std::string Code = preambleText(GoText, Bodies);
  for (unsigned At = 0; At + 1 < Code.size(); ++At) {
    const bool IsInside = llvm::any_of(Bodies, [&](Range Body) { return Body.contains(At); });
    if ((Code[At] == '\n') != (GoText[At] == '\n'))
      return "a line has moved";
    if (Code[At] != ' ' && Code[At] != '\n' && (!IsInside || Code[At] != GoText[At]))
      return "the C holds what the preamble does not";
  }
  return "";
}

static std::vector<std::string> sortedTokens(llvm::StringRef Text) {
  std::vector<std::string> Texts;
  for (const Token &Next : tokenize(Text))
    Texts.push_back(Next.Text.rtrim().str());
  llvm::sort(Texts);
  return Texts;
}

/// Only lists that a compiler would accept are ever moved.
static bool isWellFormed(llvm::ArrayRef<Token> Code) {
  const auto IsPlain = [](const Token &Next) {
    return Next.Kind == TokenKind::Word || (Next.Kind == TokenKind::Punctuation &&
                                            llvm::StringRef("*:=;,[]").contains(Next.Text[0]));
  };
  return Code.size() > 2 && Code.back().is("}") &&
         llvm::all_of(Code.drop_front().drop_back(), IsPlain);
}

std::string movingFault(llvm::StringRef Input) {
  const uint8_t Choice = Input.empty() ? 0 : Input.front();
  const bool IsValues = Choice % 2 == 1;
  const std::string Text = ("{" + Input.substr(1) + "}").str();
  const std::vector<Token> Code = tokenizeCode(Text);
  if (!isWellFormed(Code) || Code.back().end() != Text.size())
    return "";

  FieldList List{"f.h",
                 Text,
                 Text,
                 {1, Code.back().Begin},
                 IsValues ? ListSyntax::Values : ListSyntax::CMembers,
                 {}};
  std::vector<Placement> Placements;
  for (const llvm::ArrayRef<Token> Item :
       splitAt(llvm::ArrayRef(Code).drop_front().drop_back(), IsValues ? "," : ";")) {
    if (Item.empty() || Item.front().Kind != TokenKind::Word || !(IsValues || Item.end()->is(";")))
      return "";
    Placements.push_back({static_cast<unsigned>(List.Items.size()), ""});
    List.Items.push_back({{Item.front().Begin, (IsValues ? Item.back() : *Item.end()).end()}, {}});
  }
  std::shuffle(Placements.begin(), Placements.end(), std::minstd_rand(Choice));

  EditList Moves;
  rearrange(List, Placements, BlankLines::FollowGroups, Moves);
  if (Moves.Refusal)
    return "";
  normalize(Moves.Edits);
  const std::string Moved = applyTo(Text, WholeFile, flatten(Text, Moves.Edits));
  return sortedTokens(Moved) == sortedTokens(Text) ? "" : Text + "\nbecame\n" + Moved;
}

static std::vector<std::string> messagesIn(llvm::StringRef Stream, size_t BytesPerRead) {
  MessageReader Reader([&](llvm::MutableArrayRef<char> Buffer) {
    const llvm::StringRef Part = Stream.take_front(std::min(BytesPerRead, Buffer.size()));
    Stream = Stream.drop_front(Part.size());
    llvm::copy(Part, Buffer.begin());
    return Part.size();
  });
  std::vector<std::string> Bodies;
  while (const auto Body = llvm::expectedToOptional(Reader.next()).value_or(std::nullopt)) {
    llvm::consumeError(parseMessage(*Body).takeError());
    Bodies.push_back(*Body);
  }
  return Bodies;
}

std::string framingFault(llvm::StringRef Stream) {
  if (messagesIn(Stream, 1) != messagesIn(Stream, SIZE_MAX))
    return "the messages depend on how the stream is cut";
  const std::string Framed =
      ("Content-Length: " + llvm::Twine(Stream.size()) + "\r\n\r\n" + Stream).str();
  return messagesIn(Framed + Framed, 7) == std::vector(2, Stream.str()) ? "" : "a body changed";
}

} // namespace cgotidy::test
