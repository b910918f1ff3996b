// What the driver offers a check, and does with its findings.

#include "checks/pass/Pass.h"
#include "test/support/Sample.h"

namespace cgotidy::test {
namespace {

constexpr CheckOption MinSize{"MinSize", 0, "bytes"};

void listCasts(CheckPass &Pass) {
  for (const Cast &Site : Pass.casts()) {
    if (Site.To->Size < Pass.option(MinSize))
      continue;
    Finding Found = findingOn(Site);
    Found.Message = bytes(Site.From->Size) + " as " + bytes(Site.To->Size) +
                    (Site.IsMany ? ", many" : "") + (Site.To->FromC ? ", in C" : "");
    Pass.report(std::move(Found));
  }
}

const Check ListCasts{"cgo-list", FindingKind::Bug, "Lists casts.", listCasts, MinSize};
const Check *const OnlyListCasts = &ListCasts;

Sample casts(const std::string &Go) {
  Sample Code{"struct s { int32_t a[3]; };", Go};
  Code.KnownChecks = OnlyListCasts;
  return Code;
}

TEST(Pass, OffersEverySiteOfTheSameCast) {
  check(casts(R"(
func A(p *int64) *int32 { return (*int32)(unsafe.Pointer(p)) } // want cgo-list: 8 bytes as 4 bytes
func B(p *int64) *int32 { return (*int32)(unsafe.Pointer(p)) } // want cgo-list: 8 bytes as 4 bytes
)"));
}

TEST(Pass, FollowsVariablesAndHelpersToTheCast) {
  check(casts(R"(
func asC(p unsafe.Pointer) *C.struct_s { return (*C.struct_s)(p) } // want cgo-list: 2 bytes as 12 bytes, many, in C
func A(all []int16) { p := unsafe.Pointer(&all[0]); asC(p) }
)"));
}

TEST(Pass, LeavesOutTestsAndOtherBuilds) {
  const std::string Cast = "(p *int64) *int32 { return (*int32)(unsafe.Pointer(p)) }";
  Sample Code = casts("func A" + Cast + " // want cgo-list");
  Code.Files["s_test.go"] = "package m\n\nimport \"unsafe\"\n\nfunc B" + Cast + "\n";
  Code.Files["s_plan9.go"] = "package m\n\nimport \"unsafe\"\n\nfunc D" + Cast + "\n";
  Code.Options = "cgo.Owned: unmatched";
  EXPECT_THAT(check(Code).Warnings,
              ElementsAre("'unmatched' in cgo.Owned matches no struct, file or folder"));
}

TEST(Pass, MergesWhatIsTheSameOnSeveralTargets) {
  Sample Code = casts(R"(
func A(p *int) *int16 { return (*int16)(unsafe.Pointer(p)) } // want cgo-list: 8 bytes as 2 bytes (on linux/amd64, linux/arm64) // want cgo-list: 4 bytes as 2 bytes (on linux/386)
)");
  Code.Targets = {"linux/amd64", "linux/386", "linux/arm64"};
  check(Code);
}

TEST(Pass, GivesACheckItsOwnOptionFromEachFolder) {
  const std::string Cast = "func A(p *int64) *int32 { return (*int32)(unsafe.Pointer(p)) }";
  Sample Code = casts(Cast + " // want cgo-list");
  Code.Files["sub/.clang-tidy"] = "CheckOptions: {cgo-list.MinSize: 5}";
  Code.Files["sub/sub.go"] = "package sub\n\nimport \"C\"\nimport \"unsafe\"\n\n" + Cast + "\n";
  check(Code);
}

TEST(Pass, SuppressesAFindingThatIsAboutNoStruct) {
  check(casts(R"(
func A(p *int64) {
	_ = (*int32)(unsafe.Pointer(p)) //nolint:cgo-list
	_ = (*int32)(unsafe.Pointer(p)) // want cgo-list
	// cgo-tidy:ignore cgo-list it is only a view
	if p != nil {
		_ = (*int32)(unsafe.Pointer(p))
	}
	_ = (*int32)(unsafe.Pointer(p)) // want cgo-list
}

//nolint:cgo-tidy
func B(p *int64) *int32 {
	return (*int32)(unsafe.Pointer(p))
}
)"));
}

} // namespace
} // namespace cgotidy::test
