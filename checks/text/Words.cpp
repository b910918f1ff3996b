#include "checks/text/Words.h"

namespace cgotidy {

static bool isWordByte(char Byte) { return llvm::isAlnum(Byte) || Byte == '_'; }

void forEachWord(llvm::StringRef Text, llvm::function_ref<void(llvm::StringRef)> Visit) {
  for (const char *Next = Text.begin(); Next != Text.end();) {
    const char *Start = std::find_if(Next, Text.end(), isWordByte);
    Next = std::find_if_not(Start, Text.end(), isWordByte);
    if (Next != Start)
      Visit({Start, static_cast<size_t>(Next - Start)});
  }
}

std::optional<unsigned> findName(llvm::StringRef Text, llvm::StringRef Name) {
  for (size_t At = Text.find(Name); At < Text.size(); At = Text.find(Name, At + 1))
    if (const size_t End = At + Name.size();
        (At == 0 || !isWordByte(Text[At - 1])) && (End == Text.size() || !isWordByte(Text[End])))
      return At;
  return std::nullopt;
}

unsigned endOfWord(llvm::StringRef Text, unsigned Offset) {
  const auto IsInWord = [](char Byte) { return isWordByte(Byte) || !llvm::isASCII(Byte); };
  const size_t Length = Text.substr(Offset).take_while(IsInWord).size();
  return std::min<size_t>(Offset + std::max<size_t>(1, Length), Text.size());
}

llvm::StringRef nearestWord(llvm::StringRef Word, llvm::ArrayRef<llvm::StringRef> Known) {
  assert(!Known.empty());
  return *llvm::min_element(Known, [&](llvm::StringRef A, llvm::StringRef B) {
    return Word.edit_distance_insensitive(A) < Word.edit_distance_insensitive(B);
  });
}

std::vector<std::string> splitList(llvm::StringRef List, llvm::StringRef Separators) {
  llvm::SmallVector<llvm::StringRef> Pieces;
  llvm::SplitString(List, Pieces, Separators);
  std::vector<std::string> Items;
  for (const llvm::StringRef Piece : Pieces)
    if (!Piece.trim().empty())
      Items.push_back(Piece.trim().str());
  return Items;
}

std::string bytes(uint64_t Count) {
  return std::to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

} // namespace cgotidy
