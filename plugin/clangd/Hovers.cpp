#include "plugin/clangd/Rendering.h"

#include "checks/text/Words.h"

namespace cgotidy {

static std::string sizeOf(uint64_t Size, uint64_t PointerBytes) {
  return bytes(Size) + ", " + std::to_string(PointerBytes) + " pointer bytes\n";
}

static std::string fieldsFor(size_t Member, const std::string &Title, const LayoutColumn &Column) {
  std::string Text;
  for (const LayoutCell &Field : Column.FieldsByMember[Member])
    Text += Title + ": " + Field.Name + " " + Field.Type + " at offset " +
            std::to_string(Field.Offset) + ", " + sizeOf(Field.Size, Field.PointerBytes);
  return Text;
}

void describe(const StructLayout &Layout, StructHover &Into) {
  constexpr size_t MaxListed = 32;
  const std::string Heading = "Shared with Go on " + Layout.Target->name() + "\n";
  std::string Rows = "offset  size  padding  in Go\n";
  uint64_t AllPadding = 0;
  size_t Index = 0;
  for (const LayoutCell &Member : Layout.C.members()) {
    const bool HasHole = &Member != &Layout.C.Cells.back() && (&Member + 1)->IsHole;
    const uint64_t Padding = HasHole ? (&Member + 1)->Size : 0;
    AllPadding += Padding;
    if (Index < MaxListed)
      Rows += llvm::formatv("{0,6}{1,6}{2,9}  {3} {4}\n", Member.Offset, Member.Size, Padding,
                            Member.Name, Member.BitWidth ? "(no bit-fields)" : Member.GoEquivalent);
    const std::string InCgo = Layout.Cgo ? fieldsFor(Index, Layout.CgoName, *Layout.Cgo) : "";
    std::string &Text = Into.ByMember[Member.Name];
    Text += Heading + "C: offset " + std::to_string(Member.Offset) + ", " + bytes(Member.Size) +
            ", then " + bytes(Padding) + " of padding\n" +
            (InCgo.empty() && !Layout.IsWithoutCgo ? Layout.CgoName + ": no field\n" : InCgo);
    for (const LayoutColumn &Mirror : Layout.Mirrors)
      Text += fieldsFor(Index, Mirror.Title, Mirror);
    ++Index;
  }

  Into.File = Layout.Where.File;
  Into.Names = Layout.Names;
  Into.Whole += Heading + "C: " + bytes(Layout.C.Size) + ", of which " +
                std::to_string(AllPadding) + " are padding\n";
  if (!Layout.IsWithoutCgo)
    Into.Whole += Layout.CgoName + ": " +
                  (Layout.Cgo ? sizeOf(Layout.Cgo->Size, Layout.Cgo->PointerBytes)
                              : "cgo cannot translate it\n");
  for (const LayoutColumn &Mirror : Layout.Mirrors)
    Into.Whole += Mirror.Title + ": " + sizeOf(Mirror.Size, Mirror.PointerBytes);
  Into.Whole += Rows + (Index > MaxListed ? "   ...\n" : "");
}

std::string hoverText(StringRef Usr, StringRef File, ArrayRef<StructHover> Hovers) {
  // As in c:@S@tag, c:@SA@typedef_of_untagged@FI@member and c:file.h@T@typedef.
  SmallVector<StringRef> Parts;
  Usr.split(Parts, '@');
  StringRef Member;
  if (Parts.size() > 2 && Parts.end()[-2] == "FI") {
    Member = Parts.back();
    Parts.pop_back_n(2);
  }
  if (Parts.size() < 3 || !llvm::is_contained({"S", "SA", "T"}, Parts.end()[-2]))
    return "";

  // Packages may each have a struct of one name; the one meant is the closest.
  const auto Closeness = [&](const StructHover &Hover) {
    return std::mismatch(File.begin(), File.end(), Hover.File.begin(), Hover.File.end()).first;
  };
  const StructHover *Best = nullptr;
  for (const StructHover &Hover : Hovers)
    if (llvm::is_contained(Hover.Names, Parts.back()) &&
        (!Best || Closeness(Hover) > Closeness(*Best)))
      Best = &Hover;
  if (!Best || Member.empty())
    return Best ? Best->Whole : "";
  const auto Found = Best->ByMember.find(Member.str());
  return Found == Best->ByMember.end() ? "" : Found->second;
}

} // namespace cgotidy
