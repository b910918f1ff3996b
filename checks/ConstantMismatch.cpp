// cgo-constant-mismatch: a Go constant block that copies a C enum, or a family of macros, has other
// values.

#include "checks/Checks.h"
#include "checks/pass/Pass.h"
#include "checks/text/Words.h"

#include "llvm/ADT/APSInt.h"

namespace cgotidy {
namespace {

/// It moves whenever C gains a member at the end, and names no value itself.
bool isEndMarker(const ConstantPair &Pair, const ConstantCopy &Copy) {
  return &Pair == &Copy.Pairs.back() && llvm::any_of(tailsOf(Pair.CName), [](StringRef Tail) {
    const std::string Word = folded(Tail);
    return llvm::any_of(std::array{"last", "max", "count", "num", "end"},
                        [&](StringRef Stem) { return StringRef(Word).starts_with(Stem); });
  });
}

/// Why the block is a copy, if anything but the names says so.
std::optional<Note> secondWitness(const ConstantCopy &Copy) {
  const std::vector<GoConstant> &Members = Copy.Block->Members;
  const size_t Named = Copy.Pairs.size();
  const size_t Agreeing = llvm::count_if(Copy.Pairs, std::mem_fn(&ConstantPair::agrees));
  const size_t Own = llvm::count_if(Members, [](const GoConstant &Member) {
    return !Member.Value.empty() && !Member.IsFromC && Member.Name != "_";
  });
  const size_t Translated =
      llvm::count_if(Copy.Pairs, [](const ConstantPair &Pair) { return Pair.Go->IsTranslated; });
  const auto Crossing = llvm::find_if(
      Members, [](const GoConstant &Member) { return !Member.Crossing.File.empty(); });
  // Of a long copy, a few members may be in a branch with C's by chance.
  if (Translated * 4 >= Named)
    return std::nullopt;
  if (Crossing != Members.end() && Named * 2 >= Own && (Named > 2 || Named == Own))
    return Note{Crossing->Crossing, "their values cross between Go and C unchanged here"};
  // Counting from zero agrees by chance, so those that do must be most of a block of some length.
  if (Agreeing >= 3 && Agreeing * 4 >= Named * 3)
    return Note{{Copy.Block->File, Copy.Pairs.front().Go->Offset},
                std::to_string(Agreeing) + " of the " + std::to_string(Named) +
                    " constants here that have C's names have its values too"};
  return std::nullopt;
}

std::string describe(const ConstantPair &Pair) {
  return "'" + Pair.Go->Name + "' is " + Pair.Go->Value + " but C's '" + Pair.CName.str() +
         "' is " + Pair.C->Value;
}

/// Members that repeat a changed expression are given their values outright.
CodeFix fixOf(const ConstantCopy &Copy, ArrayRef<const ConstantPair *> Wrong, StringRef Text) {
  const std::string &File = Copy.Block->File;
  CodeFix Fix;
  Fix.Graded.lower(Grade::Unsafe, {{File, Wrong.front()->Go->Offset},
                                   "other code, and stored data, may count on the old values"});
  bool FollowsChange = false;
  for (const GoConstant &Member : Copy.Block->Members) {
    const bool IsWrong = !Wrong.empty() && Wrong.front()->Go == &Member;
    FollowsChange = IsWrong || (FollowsChange && Member.IsImplicit);
    if (!FollowsChange)
      continue;
    const Range Rest{Member.Offset + static_cast<unsigned>(Member.Name.size()), Member.End};
    if (Member.End == 0 || Member.Value.empty() || Text.slice(Rest.Begin, Rest.End).contains("/*"))
      return {
          {},
          {Grade::None, {{{File, Member.Offset}, "this line is more than a name and a number"}}}};
    std::string Value = IsWrong ? Wrong.front()->C->Value : Member.Value;
    if (Text.slice(Rest.Begin, Rest.End).contains("0x") && Value.front() != '-')
      Value = "0x" + llvm::toString(llvm::APSInt(Value), 16, /*Signed=*/false);
    Fix.Edits.push_back({File,
                         Rest,
                         {(Member.Type.empty() ? "" : " " + Member.Type) + " = " + Value},
                         /*IsGoCode=*/true});
    Wrong = Wrong.drop_front(IsWrong ? 1 : 0);
  }
  return Fix;
}

void checkConstantMismatch(CheckPass &Pass) {
  for (const ConstantCopy &Copy : Pass.constants()) {
    std::vector<const ConstantPair *> Wrong;
    for (const ConstantPair &Pair : Copy.Pairs)
      if (!Pair.agrees() && !isEndMarker(Pair, Copy))
        Wrong.push_back(&Pair);
    const std::optional<Note> Witness = Wrong.empty() ? std::nullopt : secondWitness(Copy);
    if (!Witness)
      continue;
    const std::string &File = Copy.Block->File;
    Finding Found;
    Found.Where = {File, Wrong.front()->Go->Offset};
    Found.Excerpt = Copy.Block->Members.front().Name;
    for (const ConstantPair *Pair : Wrong)
      Found.Faults.insert(Pair->Go->Name + " " + Pair->Go->Value + " for " + Pair->C->Value);
    Found.Message = describe(*Wrong.front());
    if (Wrong.size() > 1)
      Found.Message += ", and " + std::to_string(Wrong.size() - 1) + " more in this block " +
                       (Wrong.size() == 2 ? "differs" : "differ");
    if (const Location &InC = Wrong.front()->C->Where; !InC.File.empty())
      Found.Notes.push_back({InC, "'" + Wrong.front()->CName.str() + "' is defined here"});
    for (const ConstantPair *Further : llvm::drop_begin(Wrong))
      Found.Notes.push_back({{File, Further->Go->Offset}, describe(*Further)});
    Found.Notes.push_back(*Witness);
    Found.addTarget(*Copy.Target);
    // One number cannot follow C where that has another on each target.
    const bool VariesByTarget = llvm::any_of(Pass.constants(), [&](const ConstantCopy &Other) {
      return &Other != &Copy && Other.Block->File == File &&
             Other.Block->Members.front().Offset == Copy.Block->Members.front().Offset &&
             !llvm::all_of_zip(Other.Pairs, Copy.Pairs,
                               [](const ConstantPair &A, const ConstantPair &B) {
                                 return A.C->Value == B.C->Value;
                               });
    });
    CodeFix Fix =
        VariesByTarget
            ? CodeFix{{},
                      {Grade::None,
                       {{Found.Where, "C's values differ between the targets; write C.NAME"}}}}
            : fixOf(Copy, Wrong, Pass.files().text(File));
    Pass.report(std::move(Found), std::move(Fix));
  }
}

} // namespace

const Check ConstantMismatchCheck{
    "cgo-constant-mismatch", FindingKind::Bug,
    "A Go copy of a C enum, or of a family of macros, has other values.", checkConstantMismatch};

} // namespace cgotidy
