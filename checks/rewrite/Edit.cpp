#include "checks/rewrite/Edit.h"

namespace cgotidy {

/// An insertion goes before a replacement that starts at the same place.
static auto sortKey(const Edit &Change) {
  return std::tuple(StringRef(Change.File), Change.Replaced.Begin, Change.Replaced.size() != 0,
                    ~Change.Replaced.End);
}

void normalize(std::vector<Edit> &Edits) {
  llvm::sort(Edits, [](const Edit &A, const Edit &B) { return sortKey(A) < sortKey(B); });
  Edits.erase(llvm::unique(Edits), Edits.end());
}

static bool isMovedBy(const Edit &Inner, const Edit &Outer) {
  return llvm::any_of(Outer.Pieces, [&](const Piece &Part) {
    return Part.Moved.size() > 0 && Part.Moved.Begin <= Inner.Replaced.Begin &&
           Inner.Replaced.End <= Part.Moved.End;
  });
}

const Edit *findConflict(ArrayRef<Edit> Edits) {
  std::vector<const Edit *> Open;
  for (const Edit &Next : Edits) {
    if (!Open.empty() && Open.back()->File == Next.File && Open.back()->Replaced == Next.Replaced)
      return &Next;
    while (!Open.empty() &&
           (Open.back()->File != Next.File || Open.back()->Replaced.End <= Next.Replaced.Begin))
      Open.pop_back();
    if (!Open.empty() && !isMovedBy(Next, *Open.back()))
      return &Next;
    Open.push_back(&Next);
  }
  return nullptr;
}

void sortByPlace(std::vector<Replacement> &Replacements) {
  llvm::sort(Replacements, [](const Replacement &A, const Replacement &B) {
    return std::tie(A.File, A.Replaced.Begin, A.Replaced.End) <
           std::tie(B.File, B.Replaced.Begin, B.Replaced.End);
  });
}

static ArrayRef<Edit> startingIn(ArrayRef<Edit> Edits, Range Part) {
  const auto Before = [&](unsigned Offset) {
    return llvm::partition_point(Edits,
                                 [&](const Edit &Next) { return Next.Replaced.Begin < Offset; });
  };
  return {Before(Part.Begin), Before(Part.End)};
}

std::vector<Replacement> flatten(StringRef Text, ArrayRef<Edit> Edits) {
  std::vector<Replacement> Flat;
  while (!Edits.empty()) {
    const Edit &Outer = Edits.front();
    const ArrayRef<Edit> Inner = startingIn(Edits.drop_front(), Outer.Replaced);
    std::string New;
    for (const Piece &Part : Outer.Pieces)
      New += Part.Text + applyTo(Text, Part.Moved, flatten(Text, startingIn(Inner, Part.Moved)));
    Flat.push_back({Outer.File, Outer.Replaced, std::move(New)});
    Edits = Edits.drop_front(1 + Inner.size());
  }
  return Flat;
}

std::string applyTo(StringRef Text, Range Part, ArrayRef<Replacement> Replacements) {
  std::string Result;
  unsigned Done = Part.Begin;
  for (const Replacement &Next : Replacements) {
    assert(Done <= Next.Replaced.Begin && "replacements are sorted, and do not overlap");
    Result += Text.slice(Done, Next.Replaced.Begin);
    Result += Next.Text;
    Done = Next.Replaced.End;
  }
  Result += Text.slice(Done, Part.End);
  return Result;
}

} // namespace cgotidy
