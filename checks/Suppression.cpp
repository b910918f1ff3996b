#include "checks/Suppression.h"

#include "checks/Options.h"

#include "llvm/ADT/StringExtras.h"

namespace cgotidy {

/// Arguments is what follows the keyword. As in clang-tidy, no list means every check.
static bool namesCheck(llvm::StringRef Arguments, llvm::StringRef Check) {
  Arguments = Arguments.split('\n').first;
  if (!Arguments.consume_front("(") || !Arguments.contains(')'))
    return true;
  return llvm::any_of(splitList(Arguments.split(')').first, ","), [&](const std::string &Name) {
    const std::optional<Glob> Pattern = llvm::expectedToOptional(Glob::parse(Name, Name));
    return Pattern && Pattern->matches(Check);
  });
}

static bool hasNoLint(llvm::StringRef Text, unsigned Offset, llvm::StringRef Check) {
  constexpr llvm::StringRef Keyword = "NOLINT";
  const unsigned Line = startOfLine(Text, Offset);
  const unsigned LineBefore = Line == 0 ? 0 : startOfLine(Text, Line - 1);
  Text = Text.take_front(endOfLine(Text, Offset));
  int OpenBlocks = 0;
  for (size_t At = Text.find(Keyword); At != llvm::StringRef::npos;
       At = Text.find(Keyword, At + 1)) {
    const llvm::StringRef Rest = Text.substr(At + Keyword.size());
    const llvm::StringRef Kind = Rest.take_while(llvm::isAlpha);
    if (!namesCheck(Rest.drop_front(Kind.size()), Check))
      continue;
    if ((Kind.empty() && At >= Line) || (Kind == "NEXTLINE" && LineBefore <= At && At < Line))
      return true;
    if (At < Offset)
      OpenBlocks += int(Kind == "BEGIN") - int(Kind == "END");
  }
  return OpenBlocks > 0;
}

bool isSuppressed(const Finding &Found, const SharedStruct &Struct, const SourceFiles &Files) {
  if (hasNoLint(Files.text(Found.Where.File), Found.Where.Offset, Found.Check))
    return true;
  return llvm::any_of(mirrorsOf(Struct), [&](const MirrorSightings &Sightings) {
    const GoDeclaration &Declaration = *Sightings.first().Declaration;
    const auto Covers = [&](const std::string &Name) {
      return Name == "all" || Name == "cgo-tidy" || Name == Found.Check;
    };
    return (Found.Mirror.File.empty() || Found.Mirror == Declaration.Where) &&
           llvm::any_of(Declaration.NoLint, Covers);
  });
}

} // namespace cgotidy
