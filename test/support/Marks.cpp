#include "test/support/Marks.h"

#include "llvm/ADT/StringExtras.h"

namespace cgotidy::test {

static constexpr llvm::StringLiteral Keyword = "// want ";

Marks::Marks(FileTexts &Files) {
  for (auto &[Name, Text] : Files) {
    for (size_t At = 0; (At = Text.find(Keyword.str())) != std::string::npos;) {
      const llvm::StringRef Whole = Text;
      const std::string Place =
          " " + Name + ":" + std::to_string(Whole.take_front(At).count('\n') + 1);
      const size_t End = endOfLine(Whole, At);
      for (const llvm::StringRef Mark : llvm::split(Whole.slice(At + Keyword.size(), End), Keyword))
        Wanted.emplace(Mark.split(':').first.trim().str() + Place, Mark.split(':').second.trim());
      const size_t Begin = Whole.take_front(At).rtrim(" \t").size();
      Text.erase(Begin, End - Begin);
    }
  }
}

void Marks::expectExactly(const std::vector<Reported> &Findings) const {
  std::multimap<std::string, std::string> Left = Wanted;
  for (const Reported &Found : Findings) {
    const std::string Key = Found.Check + " " + Found.File + ":" + std::to_string(Found.Line);
    const auto Mark = llvm::find_if(Left, [&](const auto &Next) {
      return Next.first == Key && llvm::StringRef(Found.Message).contains(Next.second);
    });
    if (Mark == Left.end())
      ADD_FAILURE() << "no '// want' matches " << Key << ": " << Found.Message;
    else
      Left.erase(Mark);
  }
  EXPECT_THAT(Left, IsEmpty()) << "these were wanted, and not found";
}

} // namespace cgotidy::test
