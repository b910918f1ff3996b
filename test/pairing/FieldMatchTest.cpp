#include "checks/pairing/FieldMatch.h"
#include "checks/layout/TypeArena.h"
#include "test/support/Scratch.h"

namespace cgotidy::test {
namespace {

/// For structs of 4-byte integers with these names: "c=Go" for each link, in C's order.
class FieldMatching : public testing::Test {
protected:
  Words links(const Words &Members, const Words &Fields) {
    const GoTarget &Target = *llvm::cantFail(targetNamed("linux/amd64"));
    Int.Kind = CKind::Integer;
    Int.Size = Int.Align = C.Align = 4;
    C.Kind = CKind::Struct;
    for (const std::string &Name : Members) {
      CMember &Member = C.Members.emplace_back();
      Member.Name = Name;
      Member.Type = &Int;
      Member.BitOffset = C.Size * 8;
      C.Size += Member.Size = Member.Align = 4;
    }
    Go.Kind = GoKind::Struct;
    for (const std::string &Name : Fields)
      Go.Fields.push_back(
          {Name, Arena.number(GoKind::Integer, "int32", 4, Target), 0, std::nullopt});
    layOutGoType(Go, Target);

    Match = matchFields(C, Go);
    Words Pairs;
    for (const Link &Partners : Match.Links)
      Pairs.push_back(Match.C[Partners.C.front()].Name + "=" + Match.Go[Partners.Go.front()].Name);
    return Pairs;
  }

  TypeArena Arena;
  CType Int, C;
  GoType Go;
  FieldMatch Match;
};

TEST_F(FieldMatching, IgnoresCaseAndUnderscores) {
  EXPECT_THAT(links({"max_size", "id"}, {"ID", "MaxSize"}),
              ElementsAre("max_size=MaxSize", "id=ID"));
  EXPECT_EQ(Match.firstMisordered(), Match.Links.data());
}

TEST_F(FieldMatching, DropsAPrefixThatMostMembersShare) {
  EXPECT_THAT(links({"st_mode", "st_size"}, {"Size", "Mode"}),
              ElementsAre("st_mode=Mode", "st_size=Size"));
}

TEST_F(FieldMatching, DropsAHungarianPrefix) {
  EXPECT_THAT(links({"dwFlags", "cbSize"}, {"Size", "Flags"}),
              ElementsAre("dwFlags=Flags", "cbSize=Size"));
}

TEST_F(FieldMatching, FallsBackOnPosition) {
  EXPECT_THAT(links({"a", "w", "b"}, {"A", "Width", "B"}), ElementsAre("a=A", "w=Width", "b=B"));
  EXPECT_EQ(Match.linksByName(), 2U);
  EXPECT_EQ(Match.firstMisordered(), nullptr);
}

TEST_F(FieldMatching, LeavesAMissingMemberAlone) {
  EXPECT_THAT(links({"a", "b", "c"}, {"A", "C"}), ElementsAre("a=A", "c=C"));
}

} // namespace
} // namespace cgotidy::test
