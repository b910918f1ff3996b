#include "checks/gosource/Steps.h"
#include "checks/facts/KnownFunctions.h"
#include "test/support/Scratch.h"

namespace cgotidy::test {
namespace {

FlowEnd variable(const std::string &Name) {
  FlowEnd End;
  End.Carrier = Name;
  return End;
}

Words arrowsOf(const std::vector<AddressFlow> &Flows) {
  Words Arrows;
  for (const AddressFlow &Step : Flows)
    Arrows.push_back(Step.From.Carrier + " > " + Step.To.Carrier);
  return Arrows;
}

Words stepsOfCall(const std::string &Function, uint64_t Count = 0) {
  std::vector<AddressFlow> Flows;
  addStepsOf({Function,
              {},
              true,
              false,
              {{0, {variable("to")}}, {1, {variable("from")}}, {2, {}, false, Count}}},
             Flows);
  return arrowsOf(Flows);
}

TEST(Steps, ACopyJoinsItsArgumentsAndAnyOtherCallDoesNot) {
  EXPECT_THAT(stepsOfCall("memcpy"), ElementsAre("from > to"));
  EXPECT_THAT(stepsOfCall("swap"), ElementsAre("to > swap#0", "from > swap#1"));
}

TEST(Steps, ANumberIsTiedToTheAddressesBesideIt) {
  EXPECT_THAT(stepsOfCall("memmove", 24),
              ElementsAre("to > memmove with 24", "from > memmove with 24", "from > to"));
}

TEST(Steps, OnlyAPackageThatKeepsValuesGivesThemBack) {
  for (const auto &[Package, Added] :
       std::map<std::string, size_t>{{"sync", 2}, {"example.com/sync", 0}}) {
    std::vector<AddressFlow> Flows = {
        {variable("in"), functionSlot(Package + ".Put", 0, CarrierScope::ForeignGo), {}},
        {functionSlot(Package + ".Get", ResultSlot, CarrierScope::ForeignGo), variable("out"), {}}};
    addStepsThroughKeepers(Flows);
    EXPECT_EQ(Flows.size(), 2 + Added);
    if (Added > 0) {
      EXPECT_THAT(arrowsOf(Flows), testing::IsSupersetOf({"sync.Put#0 > package sync",
                                                          "package sync > sync.Get#-1"}));
    }
  }
}

TEST(Steps, AnOffsetHoldsInAnyOrderAndANumberDoesNot) {
  Distance Offset;
  Offset.HasOffset = Offset.IsMeasured = Offset.IsConstant = true;
  FlowEnd Address = variable("p");
  addDistance(Offset, Address);
  EXPECT_EQ(effectOf(Address), Effect::Harmless);

  Distance Number;
  Number.IsConstant = true;
  Address = variable("p");
  addDistance(Number, Address);
  EXPECT_TRUE(Address.IsShifted && Address.IsStrided);
}

TEST(KnownFunctions, FortifiedCopiesAreCopies) {
  EXPECT_EQ(effectOfC("__builtin___memcpy_chk"), Effect::CopiesBytes);
  EXPECT_EQ(effectOfC("__builtin_expect"), Effect::Harmless);
  EXPECT_EQ(effectOfC("memcpy_to_device"), Effect::Unknown);
}

TEST(KnownFunctions, AStarStandsForAnyText) {
  EXPECT_EQ(effectOfGo("sync/atomic.AddInt64"), Effect::Atomic64);
  EXPECT_EQ(effectOfGo("sync/atomic.LoadPointer"), Effect::Keeps);
}

TEST(KnownFunctions, OnlyTheStandardStreamsArePrintedTo) {
  FlowEnd Slot = functionSlot("fmt.Fprintln", 1, CarrierScope::ForeignGo);
  EXPECT_EQ(effectOf(Slot), Effect::Unknown);
  Slot.FirstArgument = "os.Stderr";
  EXPECT_EQ(effectOf(Slot), Effect::Prints);
}

} // namespace
} // namespace cgotidy::test
