#include "checks/rewrite/Fixes.h"

#include "checks/rewrite/CacheStamps.h"
#include "checks/rewrite/GoFormatting.h"

namespace cgotidy {
namespace {

/// Text that one fix needs to itself.
struct Claimed {
  std::string File;
  Range Part;
  unsigned Fix;
};

/// Merges the fixes whose claims overlap or touch.
std::vector<PlannedFix> merge(std::vector<PlannedFix> Fixes, std::vector<Claimed> Claims) {
  llvm::sort(Claims, [](const Claimed &A, const Claimed &B) {
    return std::tie(A.File, A.Part.Begin) < std::tie(B.File, B.Part.Begin);
  });
  llvm::IntEqClasses Groups(Fixes.size());
  const Claimed *Furthest = nullptr;
  for (const Claimed &Next : Claims) {
    const bool Touches =
        Furthest && Furthest->File == Next.File && Next.Part.Begin <= Furthest->Part.End;
    if (Touches)
      Groups.join(Furthest->Fix, Next.Fix);
    if (!Touches || Next.Part.End > Furthest->Part.End)
      Furthest = &Next;
  }
  Groups.compress();
  std::vector<PlannedFix> Merged(Groups.getNumClasses());
  for (unsigned Index = 0; Index < Fixes.size(); ++Index) {
    PlannedFix &Group = Merged[Groups[Index]];
    llvm::append_range(Group.Plans, Fixes[Index].Plans);
    llvm::append_range(Group.Edits, Fixes[Index].Edits);
    llvm::append_range(Group.Reordered, Fixes[Index].Reordered);
  }
  return Merged;
}

std::vector<Claimed> claimsOf(llvm::ArrayRef<PlannedFix> Fixes, const Pairing &Paired,
                              const Project &Home, GoParagraphs &Paragraphs) {
  std::vector<Claimed> Claims;
  for (unsigned Index = 0; Index < Fixes.size(); ++Index) {
    for (const Edit &Change : Fixes[Index].Edits)
      Claims.push_back(
          {Change.File,
           Change.IsGoCode ? Paragraphs.around(Change.File, Change.Replaced) : Change.Replaced,
           Index});
    for (const std::string &File : filesToStamp(Fixes[Index], Paired, Home))
      Claims.push_back({File, {0, UINT32_MAX}, Index});
  }
  return Claims;
}

Fix flattenFix(PlannedFix &Planned, const SourceFiles &Files) {
  Fix Flat{Planned.Plans, {}, std::nullopt};
  normalize(Planned.Edits);
  if (const Edit *Conflict = findConflict(Planned.Edits)) {
    Flat.Refusal = {{Conflict->File, Conflict->Replaced.Begin},
                    "the fixes for two structs would change this text in different ways"};
    return Flat;
  }
  for (llvm::ArrayRef<Edit> Rest = Planned.Edits; !Rest.empty();) {
    const llvm::ArrayRef<Edit> InFile =
        Rest.take_while([&](const Edit &Next) { return Next.File == Rest.front().File; });
    llvm::append_range(Flat.Replacements, flatten(Files.text(Rest.front().File), InFile));
    Rest = Rest.drop_front(InFile.size());
  }
  return Flat;
}

} // namespace

llvm::Expected<std::vector<Fix>> renderFixes(std::vector<PlannedFix> Planned, const Pairing &Paired,
                                             const Project &Home, const SourceFiles &Files,
                                             const Scanner &Go) {
  GoParagraphs Paragraphs(Files);
  std::vector<Claimed> Claims = claimsOf(Planned, Paired, Home, Paragraphs);
  Planned = merge(std::move(Planned), std::move(Claims));

  std::vector<Fix> Fixes;
  GoFormatter Formatter(Files);
  Fixes.reserve(Planned.size());
  for (PlannedFix &Next : Planned) {
    for (const std::string &File : filesToStamp(Next, Paired, Home))
      Next.Edits.push_back(stamp(File, Next, Files));
    Fix &Flat = Fixes.emplace_back(flattenFix(Next, Files));
    for (const Edit &Change : Next.Edits)
      if (Change.IsGoCode && !Flat.Refusal)
        Formatter.request(Change.File, Paragraphs.around(Change.File, Change.Replaced),
                          Flat.Replacements);
  }
  if (llvm::Error Failure = Formatter.run(Go))
    return Failure;
  return Fixes;
}

FileTexts applyFixes(llvm::ArrayRef<const Fix *> Fixes, const SourceFiles &Files) {
  std::map<std::string, std::vector<Replacement>> ByFile;
  for (const Fix *Next : Fixes)
    for (const Replacement &Change : Next->Replacements)
      ByFile[Change.File].push_back(Change);
  FileTexts Texts;
  for (auto &[File, Changes] : ByFile) {
    sortByPlace(Changes);
    Texts[File] = applyTo(Files.text(File), {0, UINT32_MAX}, Changes);
  }
  return Texts;
}

} // namespace cgotidy
