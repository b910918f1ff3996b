#include "plugin/protocol/Positions.h"

#include "llvm/Support/ConvertUTF.h"

namespace cgotidy {

namespace {
struct Character {
  unsigned Bytes;
  unsigned Columns;
};
} // namespace

static Character characterAt(StringRef Text, unsigned Offset, Encoding ColumnUnit) {
  const StringRef Rest = Text.substr(Offset);
  if (Offset == 0 && Rest.starts_with("\xEF\xBB\xBF"))
    return {3, 0};
  if (Rest.empty() || !llvm::isLegalUTF8Sequence(Rest.bytes_begin(), Rest.bytes_end()))
    return {1, 1};
  const unsigned Bytes = llvm::getNumBytesForUTF8(*Rest.bytes_begin());
  if (ColumnUnit == Encoding::Utf8)
    return {Bytes, Bytes};
  return {Bytes, ColumnUnit == Encoding::Utf16 && Bytes == 4 ? 2U : 1U};
}

Position positionOf(const Location &Where, const SourceFiles &Files, Encoding ColumnUnit) {
  const StringRef Text = Files.text(Where.File);
  const auto [Line, ByteColumn] = Files.lineAndColumn(Where);
  Position Place{Line - 1, 0};
  for (unsigned At = Where.Offset - (ByteColumn - 1); At < Where.Offset;) {
    const Character Next = characterAt(Text, At, ColumnUnit);
    At += Next.Bytes;
    Place.Column += Next.Columns;
  }
  return Place;
}

unsigned offsetOf(Position Place, StringRef Text, Encoding ColumnUnit) {
  size_t At = 0;
  for (unsigned Line = 0; Line < Place.Line && At < Text.size(); ++Line)
    At = std::min(Text.find('\n', At), Text.size() - 1) + 1;
  const unsigned End = endOfLine(Text, At);
  for (unsigned Column = 0; Column < Place.Column && At < End;) {
    const Character Next = characterAt(Text, At, ColumnUnit);
    At += Next.Bytes;
    Column += Next.Columns;
  }
  return At;
}

std::string percentEncoded(StringRef Path) {
  std::string Encoded;
  for (const char Byte : Path)
    Encoded += llvm::isAlnum(Byte) || StringRef("/-._~").contains(Byte)
                   ? std::string(1, Byte)
                   : "%" + llvm::toHex(StringRef(&Byte, 1));
  return Encoded;
}

std::string pathInUri(StringRef Uri) {
  if (!Uri.consume_front("file:"))
    return "";
  if (Uri.consume_front("//"))
    Uri = Uri.substr(Uri.find('/'));
  std::string Path;
  for (std::string Byte; !Uri.empty(); Path += Byte) {
    const bool IsEscape =
        Uri.size() >= 3 && Uri[0] == '%' && llvm::tryGetFromHex(Uri.substr(1, 2), Byte);
    Byte = IsEscape ? Byte : Uri.take_front().str();
    Uri = Uri.drop_front(IsEscape ? 3 : 1);
  }
  return Path;
}

} // namespace cgotidy
