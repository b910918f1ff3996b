// Part of cgo-layout-mismatch: compares a struct as some other compile laid it
// out with cgo's compile of the same text.
#pragma once

#include "checks/Finding.h"

namespace cgotidy {

struct CType;
struct SharedStruct;

struct LayoutOutline {
  struct Member {
    std::string Label;
    uint64_t BitOffset = 0;
    uint64_t Size = 0;
  };

  const Target *On = nullptr;
  uint64_t Size = 0;
  std::vector<Member> Members;
};

struct StructOutline {
  /// A finding on the struct, but for its message and target.
  Finding Blank;
  /// The ids of every definition that stands for it.
  std::vector<std::string> Ids;
  std::vector<LayoutOutline> Layouts;
};

StructOutline outlineOf(const SharedStruct &Struct);

std::optional<Finding> checkOtherCompile(const StructOutline &Struct, const CType &Other,
                                         const Target &On);

} // namespace cgotidy
