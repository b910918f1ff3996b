#include "checks/OtherCompile.h"

#include "checks/Checks.h"
#include "checks/Wording.h"

namespace cgotidy {

static LayoutOutline outlineOf(const CType &Struct, const Target &On) {
  LayoutOutline Layout{&On, Struct.Size, {}};
  for (const CMember &Member : Struct.Members)
    Layout.Members.push_back({quoted(Member), Member.BitOffset, Member.Size});
  return Layout;
}

StructOutline outlineOf(const SharedStruct &Struct) {
  StructOutline Outline{findingOn(Struct, Struct.SharedAt), {}, {}};
  Outline.Blank.Check = LayoutMismatchCheck;
  Outline.Blank.Notes.push_back(
      {Struct.SharedAt,
       "it is shared with Go here; compare the #cgo lines with this file's -D and packing flags"});
  for (const Instance &Of : Struct.Instances) {
    Outline.Ids.insert(Outline.Ids.end(), {Of.C->Id, Of.Declared->Id});
    Outline.Layouts.push_back(outlineOf(*Of.C, Of.target()));
  }
  return Outline;
}

/// Empty if the two are laid out alike.
static std::string firstDifference(const LayoutOutline &Here, const LayoutOutline &InCgo) {
  for (const auto &[Own, Other] : llvm::zip(Here.Members, InCgo.Members)) {
    if (Own.Label != Other.Label)
      return "it has " + Own.Label + " where cgo's compile has " + Other.Label;
    if (Own.BitOffset != Other.BitOffset)
      return Own.Label + " is at offset " + std::to_string(Own.BitOffset / 8) + " here and at " +
             std::to_string(Other.BitOffset / 8) + " there";
    if (Own.Size != Other.Size)
      return Own.Label + " is " + bytes(Own.Size) + " here and " + std::to_string(Other.Size) +
             " there";
  }
  if (Here.Members.size() != InCgo.Members.size())
    return "it has " + std::to_string(Here.Members.size()) + " members here and " +
           std::to_string(InCgo.Members.size()) + " there";
  // An empty struct has size 0 in C and 1 in C++, and nothing to misread.
  if (Here.Size != InCgo.Size && !Here.Members.empty())
    return "it is " + bytes(Here.Size) + " here and " + std::to_string(InCgo.Size) + " there";
  return "";
}

std::optional<Finding> checkOtherCompile(const StructOutline &Struct, const CType &Other,
                                         const Target &On) {
  const LayoutOutline Here = outlineOf(Other, On);
  std::string Difference;
  for (const LayoutOutline &InCgo : Struct.Layouts)
    if (InCgo.On == &On && (Difference = firstDifference(Here, InCgo)).empty())
      return std::nullopt;
  if (Difference.empty())
    return std::nullopt;
  Finding Found = Struct.Blank;
  Found.Message =
      "this file's flags lay out '" + Found.CType + "' differently from cgo's: " + Difference;
  addTarget(Found, On);
  return Found;
}

} // namespace cgotidy
