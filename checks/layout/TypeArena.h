// Owns types. They point at each other, in cycles too, so none owns another.
#pragma once

#include "checks/layout/GoType.h"

#include <forward_list>

namespace cgotidy {

class TypeArena {
public:
  CType *add(CType Type) { return &CTypes.emplace_front(std::move(Type)); }
  GoType *add(GoType Type) { return &GoTypes.emplace_front(std::move(Type)); }

  GoType *addLaidOut(GoType Type, const GoTarget &Target) {
    layOutGoType(Type, Target);
    return add(std::move(Type));
  }

  /// A number type such as uint32.
  const GoType *number(GoKind Kind, std::string Name, uint64_t Size, const GoTarget &Target) {
    GoType Number;
    Number.Kind = Kind;
    Number.Name = std::move(Name);
    Number.Size = Size;
    return addLaidOut(std::move(Number), Target);
  }

  GoType *arrayOf(const GoType *Element, uint64_t Length, const GoTarget &Target) {
    GoType Array;
    Array.Kind = GoKind::Array;
    Array.Name = "[" + std::to_string(Length) + "]" + Element->Name;
    Array.Element = Element;
    Array.Length = Length;
    return addLaidOut(std::move(Array), Target);
  }

  GoType *bytes(uint64_t Count, const GoTarget &Target) {
    return arrayOf(number(GoKind::Integer, "byte", 1, Target), Count, Target);
  }

private:
  std::forward_list<CType> CTypes;
  std::forward_list<GoType> GoTypes;
};

} // namespace cgotidy
