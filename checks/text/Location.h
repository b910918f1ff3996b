// Places in source files. Offsets count bytes; lines are worked out for display.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

struct Location {
  /// An absolute path, or empty when there is no place to point at.
  std::string File;
  unsigned Offset = 0;

  std::string key() const { return File + ":" + std::to_string(Offset); }
  bool operator<(const Location &Other) const {
    return std::tie(File, Offset) < std::tie(Other.File, Other.Offset);
  }
  bool operator==(const Location &Other) const {
    return File == Other.File && Offset == Other.Offset;
  }
};

struct Range {
  unsigned Begin = 0;
  unsigned End = 0;

  unsigned size() const { return End - Begin; }
  bool contains(unsigned Offset) const { return Begin <= Offset && Offset < End; }
  bool operator==(const Range &Other) const { return Begin == Other.Begin && End == Other.End; }
};

constexpr Range WholeFile{0, UINT32_MAX};

/// A remark about a place: a finding's note, a reason, or an error.
struct Note {
  Location Where;
  std::string Message;

  bool operator<(const Note &Other) const {
    return std::tie(Where, Message) < std::tie(Other.Where, Other.Message);
  }
  bool operator==(const Note &Other) const {
    return Where == Other.Where && Message == Other.Message;
  }
};

} // namespace cgotidy
