#include "plugin/clangd/Hovers.h"

#include "checks/Wording.h"

#include "llvm/Support/FormatVariadic.h"

namespace cgotidy {

static uint64_t paddingAfter(const CType &Struct, const CMember &Member) {
  const uint64_t Next = &Member == &Struct.Members.back() ? Struct.Size : (&Member + 1)->offset();
  return Next - std::min(Next, Member.end());
}

static std::string sizeOf(const GoType &Type) {
  return bytes(Type.Size) + ", " + std::to_string(Type.PointerBytes) + " pointer bytes";
}

static std::string describe(const GoField &Field, uint64_t Offset) {
  return Field.Name + " " + Field.Type->Name + " at offset " + std::to_string(Offset) + ", " +
         sizeOf(*Field.Type) + "\n";
}

static std::string describeStruct(const Instance &Of) {
  constexpr size_t MaxListed = 32;
  uint64_t Padding = 0;
  std::string Rows = "offset  size  padding  in Go\n";
  for (const CMember &Member : Of.C->Members) {
    Padding += paddingAfter(*Of.C, Member);
    if (&Member < Of.C->Members.data() + MaxListed)
      Rows +=
          llvm::formatv("{0,6}{1,6}{2,9}  {3} {4}\n", Member.offset(),
                        Member.end() - Member.offset(), paddingAfter(*Of.C, Member), Member.Name,
                        Member.BitWidth ? "(no bit-fields)" : Of.In->cgo(*Member.Type).Name);
  }
  std::string Text = "C: " + bytes(Of.C->Size) + ", of which " + std::to_string(Padding) +
                     " are padding\n" + cgoSpelling(*Of.Declared) + ": " +
                     (Of.cgo().isKnown() ? sizeOf(Of.cgo()) : "cgo cannot translate it") + "\n";
  for (const Mirror &Seen : Of.Mirrors)
    Text += Seen.name() + ": " + sizeOf(*Seen.Type) + "\n";
  return Text + Rows + (Of.C->Members.size() > MaxListed ? "   ...\n" : "");
}

static void describeMembers(const Instance &Of, const std::string &Heading, StructHover &Into) {
  const std::vector<const GoField *> Fields = fieldsByMember(*Of.Declared, Of.cgo());
  for (const auto &[Index, Member] : llvm::enumerate(Of.C->Members)) {
    const GoField *Field = Of.C == Of.Declared ? Fields[Index] : nullptr;
    Into.ByMember[Member.Name] += Heading + "C: offset " + std::to_string(Member.offset()) + ", " +
                                  bytes(Member.end() - Member.offset()) + ", then " +
                                  bytes(paddingAfter(*Of.C, Member)) + " of padding\n" +
                                  cgoSpelling(*Of.Declared) + ": " +
                                  (Field ? describe(*Field, Field->Offset) : "no field\n");
  }
  for (const Mirror &Seen : Of.Mirrors)
    for (const Link &Partners : Seen.Match.Links)
      for (const unsigned InC : Partners.C)
        for (const unsigned InGo : Partners.Go)
          Into.ByMember[Of.C->Members[Seen.Match.C[InC].Top].Name] +=
              Seen.name() + ": " + describe(*Seen.Match.Go[InGo].Field, Seen.Match.Go[InGo].Offset);
}

StructHover hoverOf(const SharedStruct &Struct) {
  StructHover Hover{Struct.Definition->Where.File, Struct.Definition->Names, "", {}};
  for (const Instance &Of : Struct.Instances) {
    const std::string Heading = "Shared with Go on " + Of.target().name() + "\n";
    Hover.Whole += Heading + describeStruct(Of);
    describeMembers(Of, Heading, Hover);
  }
  return Hover;
}

std::string hoverText(llvm::StringRef Usr, llvm::StringRef File,
                      llvm::ArrayRef<StructHover> Hovers) {
  // As in c:@S@tag, c:@SA@typedef_of_untagged@FI@member and c:file.h@T@typedef.
  llvm::SmallVector<llvm::StringRef> Parts;
  Usr.split(Parts, '@');
  llvm::StringRef Member;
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
