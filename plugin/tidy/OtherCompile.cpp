#include "plugin/tidy/UnitReport.h"

#include "checks/Checks.h"
#include "checks/text/Words.h"

namespace cgotidy {

/// Empty if the two are laid out alike.
static std::string firstDifference(const CType &Here, const LayoutColumn &InCgo) {
  for (const auto &[Member, Other] : llvm::zip(Here.Members, InCgo.members())) {
    const LayoutCell Own = cellOf(Member);
    if (Own.Label != Other.Label)
      return "it has " + Own.Label + " where cgo's compile has " + Other.Label;
    if (Own.BitOffset != Other.BitOffset)
      return Own.Label + " is at offset " + std::to_string(Own.BitOffset / 8) + " here and at " +
             std::to_string(Other.BitOffset / 8) + " there";
    if (Own.Size != Other.Size)
      return Own.Label + " is " + bytes(Own.Size) + " here and " + std::to_string(Other.Size) +
             " there";
  }
  if (const size_t Count = llvm::range_size(InCgo.members()); Here.Members.size() != Count)
    return "it has " + std::to_string(Here.Members.size()) + " members here and " +
           std::to_string(Count) + " there";
  // An empty struct has size 0 in C and 1 in C++, and nothing to misread.
  if (Here.Size != InCgo.Size && !Here.Members.empty())
    return "it is " + bytes(Here.Size) + " here and " + std::to_string(InCgo.Size) + " there";
  return "";
}

std::optional<Finding> checkOtherCompile(ArrayRef<StructLayout> InCgo, const CType &InUnit,
                                         const GoTarget &Target) {
  std::string Difference;
  for (const StructLayout &Layout : InCgo)
    if (Layout.Target == &Target && !Layout.IsWithoutCgo &&
        (Difference = firstDifference(InUnit, Layout.C)).empty())
      return std::nullopt;
  if (Difference.empty())
    return std::nullopt;

  const StructLayout &Struct = InCgo.front();
  Finding Found;
  Found.CheckName = LayoutMismatchCheck.Name;
  Found.Where = Struct.IsFrozen ? Struct.SharedAt : Struct.Where;
  Found.Message =
      "this file's flags lay out '" + Struct.Name + "' differently from cgo's: " + Difference;
  if (Struct.IsFrozen)
    Found.Notes.push_back({Struct.Where, "'" + Struct.Name + "' is defined here"});
  Found.Notes.push_back(
      {Struct.SharedAt,
       "it is shared with Go here; compare the #cgo lines with this file's -D and packing flags"});
  return Found;
}

} // namespace cgotidy
