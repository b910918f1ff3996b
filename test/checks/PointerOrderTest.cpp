#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

const std::string PointerLast = "struct s { int64_t id; int64_t size; char *name; };";
const std::string Named = "var value C.struct_s";

TEST(PointerOrder, GivesThePointerBytesAndMovesAsFewFieldsAsItCan) {
  const Checked Result =
      check({PointerLast + " // want cgo-pointer-order: 'struct s' has 24 bytes for the garbage "
                           "collector to scan but could have 8: pointer 'name' comes after 'id'",
             Named});
  EXPECT_THAT(Result.Fixed.at("s.h"), HasSubstr("{ char *name; int64_t id; int64_t size; }"));
}

TEST(PointerOrder, IgnoresAPointerThatTheCollectorCannotSee) {
  check({"struct s { int64_t id; union { char *name; int64_t code; } value; };", Named});
}

TEST(PointerOrder, ObeysMinBytes) {
  check({PointerLast + " // want cgo-pointer-order", Named, {}, "cgo-pointer-order.MinBytes: 16"});
  check({PointerLast, Named, {}, "cgo-pointer-order.MinBytes: 17"});
}

} // namespace
} // namespace cgotidy::test
