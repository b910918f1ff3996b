#include "checks/pairing/Names.h"

#include "llvm/Support/Regex.h"

namespace cgotidy {

std::string folded(StringRef Name) {
  std::string Folded;
  for (const char Letter : Name)
    if (Letter != '_')
      Folded += llvm::toLower(Letter);
  return Folded;
}

StringRef firstWord(StringRef Name) {
  for (size_t Next = Name.size() - Name.ltrim('_').size() + 1; Next < Name.size(); ++Next) {
    const char Before = Name[Next - 1];
    const bool EndsCapitals =
        llvm::isUpper(Before) && Next + 1 < Name.size() && llvm::isLower(Name[Next + 1]);
    if ((Before == '_' && Name[Next] != '_') ||
        (llvm::isUpper(Name[Next]) && (!llvm::isUpper(Before) || EndsCapitals)))
      return Name.take_front(Next);
  }
  return "";
}

std::array<std::string, 2> foldedTypeNames(StringRef Name) {
  Name.consume_back("_t");
  return {folded(Name), folded(Name.drop_front(firstWord(Name).size()))};
}

bool typeNamesMatch(StringRef GoName, StringRef CName) {
  return llvm::is_contained(foldedTypeNames(CName), foldedTypeNames(GoName).front());
}

bool isPaddingName(StringRef Name) {
  static const llvm::Regex Padding("^(x_|_|[a-z0-9]+_)*(pad|padding|reserved|resv|rsvd?|spare|"
                                   "unused|filler|dummy)(_?cgo)?[_0-9]*$",
                                   llvm::Regex::IgnoreCase);
  // Most names are ruled out faster than the pattern could do it.
  const auto Mentions = [&](StringRef Stem) { return Name.contains_insensitive(Stem); };
  return Name == "_" ||
         (llvm::any_of(std::array{"pad", "res", "rsv", "spare", "unused", "filler", "dummy"},
                       Mentions) &&
          Padding.match(Name));
}

} // namespace cgotidy
