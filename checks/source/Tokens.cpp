#include "checks/source/Tokens.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cgotidy {

static bool isWordByte(char Byte) {
  return llvm::isAlnum(Byte) || Byte == '_' || Byte == '$' || !llvm::isASCII(Byte);
}

static size_t continuationLength(llvm::StringRef Rest) {
  if (Rest.starts_with("\\\n"))
    return 2;
  return Rest.starts_with("\\\r\n") ? 3 : 0;
}

static size_t lengthThrough(llvm::StringRef Rest, llvm::StringRef End, size_t From) {
  const size_t Found = Rest.find(End, From);
  return Found == llvm::StringRef::npos ? Rest.size() : Found + End.size();
}

/// An unclosed quote, as in the text of an #error, ends with its line.
static size_t quotedLength(llvm::StringRef Rest) {
  size_t Length = 1;
  while (Length < Rest.size() && Rest[Length] != Rest[0] && Rest[Length] != '\n')
    Length += Rest[Length] == '\\' ? 2 : 1;
  return Length < Rest.size() && Rest[Length] == Rest[0] ? Length + 1
                                                         : std::min(Length, Rest.size());
}

static size_t directiveLength(llvm::StringRef Rest) {
  size_t Length = 1;
  while (Length < Rest.size() && Rest[Length] != '\n' && !Rest.substr(Length).starts_with("//")) {
    const llvm::StringRef Here = Rest.substr(Length);
    if (Here.starts_with("/*"))
      Length += lengthThrough(Here, "*/", 2);
    else if (Here[0] == '"')
      Length += quotedLength(Here);
    else
      Length += std::max<size_t>(1, continuationLength(Here));
  }
  return Rest.take_front(Length).rtrim().size();
}

static std::pair<TokenKind, size_t> measure(llvm::StringRef Rest, bool StartsLine) {
  if (Rest.starts_with("//"))
    return {TokenKind::Comment,
            Rest.take_until([](char Byte) { return Byte == '\n'; }).rtrim('\r').size()};
  if (Rest.starts_with("/*"))
    return {TokenKind::Comment, lengthThrough(Rest, "*/", 2)};
  if (Rest[0] == '#' && StartsLine)
    return {TokenKind::Directive, directiveLength(Rest)};
  if (Rest[0] == '"' || Rest[0] == '\'')
    return {TokenKind::Quoted, quotedLength(Rest)};
  if (Rest[0] == '`')
    return {TokenKind::Quoted, lengthThrough(Rest, "`", 1)};
  if (isWordByte(Rest[0]))
    return {TokenKind::Word, Rest.take_while(isWordByte).size()};
  return {TokenKind::Punctuation, 1};
}

std::vector<Token> tokenize(llvm::StringRef Text, Range Part) {
  std::vector<Token> Tokens;
  Text = Text.take_front(Part.End);
  size_t At = Part.Begin;
  bool StartsLine = At == 0;
  if (At == 0 && Text.starts_with("\xEF\xBB\xBF"))
    At = 3;
  while (At < Text.size()) {
    const llvm::StringRef Rest = Text.substr(At);
    if (const size_t Skipped = llvm::isSpace(Rest[0]) ? 1 : continuationLength(Rest)) {
      StartsLine |= Rest[0] == '\n';
      At += Skipped;
      continue;
    }
    const auto [Kind, Length] = measure(Rest, StartsLine);
    Tokens.push_back({Kind, Rest.take_front(Length), static_cast<unsigned>(At)});
    StartsLine &= Kind == TokenKind::Comment;
    At += Length;
  }
  return Tokens;
}

std::vector<Token> tokenizeCode(llvm::StringRef Text, Range Part) {
  std::vector<Token> Tokens = tokenize(Text, Part);
  llvm::erase_if(Tokens, [](const Token &Next) { return Next.Kind == TokenKind::Comment; });
  return Tokens;
}

std::vector<llvm::ArrayRef<Token>> splitAt(llvm::ArrayRef<Token> Tokens,
                                           llvm::StringRef Separator) {
  std::vector<llvm::ArrayRef<Token>> Pieces;
  size_t Start = 0;
  int Depth = 0;
  for (size_t Index = 0; Index < Tokens.size(); ++Index) {
    Depth += int(Tokens[Index].opens()) - int(Tokens[Index].closes());
    if (Depth == 0 && Tokens[Index].is(Separator)) {
      Pieces.push_back(Tokens.slice(Start, Index - Start));
      Start = Index + 1;
    }
  }
  if (Start < Tokens.size())
    Pieces.push_back(Tokens.drop_front(Start));
  return Pieces;
}

size_t matchingBracket(llvm::ArrayRef<Token> Tokens, size_t Index) {
  const bool Forward = Tokens[Index].opens();
  int Depth = 0;
  // Going backward, the index wraps round to a value past the end.
  for (; Index < Tokens.size(); Forward ? ++Index : --Index) {
    Depth += int(Tokens[Index].opens()) - int(Tokens[Index].closes());
    if (Depth == 0)
      return Index;
  }
  return Tokens.size();
}

} // namespace cgotidy
