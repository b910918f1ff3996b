#include "checks/layout/GoType.h"

#include "llvm/Support/MathExtras.h"

namespace cgotidy {

static void layOutWords(GoType &Type, uint64_t Words, uint64_t PointerWords,
                        const GoTarget &Target) {
  Type.Size = Words * Target.WordSize;
  Type.Align = Target.WordSize;
  Type.PointerBytes = PointerWords * Target.WordSize;
}

static void layOutArray(GoType &Array) {
  const GoType &Element = *Array.Element;
  if (!Element.isKnown())
    Array.Kind = GoKind::Unknown;
  Array.Size = Array.Length * Element.Size;
  Array.Align = Element.Align;
  const bool HasPointers = Array.Length > 0 && Element.PointerBytes > 0;
  Array.PointerBytes = HasPointers ? Array.Size - Element.Size + Element.PointerBytes : 0;
}

static void layOutStruct(GoType &Struct) {
  uint64_t End = 0;
  Struct.Align = Struct.IsAlign64 ? 8 : 1;
  Struct.PointerBytes = 0;
  for (GoField &Field : Struct.Fields) {
    if (!Field.Type->isKnown())
      Struct.Kind = GoKind::Unknown;
    Field.Offset = llvm::alignTo(End, Field.Type->Align);
    End = Field.end();
    Struct.Align = std::max(Struct.Align, Field.Type->Align);
    if (Field.Type->PointerBytes > 0)
      Struct.PointerBytes = Field.Offset + Field.Type->PointerBytes;
  }
  // The address of a zero-size last field must not point at the next object.
  if (End > 0 && Struct.Fields.back().Type->Size == 0)
    ++End;
  Struct.Size = llvm::alignTo(End, Struct.Align);
}

void layOutGoType(GoType &Type, const GoTarget &Target) {
  const uint64_t TracedWords = Type.Element && Type.Element->IsNotInHeap ? 0 : 1;
  switch (Type.Kind) {
  case GoKind::Unknown:
    break;
  case GoKind::Bool:
  case GoKind::Integer:
  case GoKind::Float:
    if (Type.IsWordSized)
      Type.Size = Target.WordSize;
    Type.Align = std::min(Type.Size, Target.WordSize);
    break;
  case GoKind::Complex:
    Type.Align = std::min(Type.Size / 2, Target.WordSize);
    break;
  case GoKind::Uintptr:
    layOutWords(Type, 1, 0, Target);
    break;
  case GoKind::Pointer:
    layOutWords(Type, 1, TracedWords, Target);
    break;
  case GoKind::UnsafePointer:
  case GoKind::Map:
  case GoKind::Channel:
  case GoKind::Function:
    layOutWords(Type, 1, 1, Target);
    break;
  case GoKind::String:
    layOutWords(Type, 2, 1, Target);
    break;
  case GoKind::Slice:
    layOutWords(Type, 3, TracedWords, Target);
    break;
  case GoKind::Interface:
    layOutWords(Type, 2, 2, Target);
    break;
  case GoKind::Array:
    layOutArray(Type);
    break;
  case GoKind::Struct:
    layOutStruct(Type);
    break;
  }
}

bool holdsManagedValue(const GoType &Type) {
  const GoType &Held = Type.withoutArrays();
  return llvm::is_contained({GoKind::String, GoKind::Slice, GoKind::Map, GoKind::Interface},
                            Held.Kind) ||
         llvm::any_of(Held.Fields,
                      [](const GoField &Field) { return holdsManagedValue(*Field.Type); });
}

} // namespace cgotidy
