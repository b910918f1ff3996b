#include "checks/pairing/Leaves.h"

#include "checks/pairing/Names.h"

namespace cgotidy {

/// Past this many bytes, the rest of an array is taken as raw.
static constexpr uint64_t ComparedArrayBytes = 512;
/// Past this many leaves, so is any struct. Nesting can double their number at each level.
static constexpr size_t MaxLeaves = 8192;

bool isByteArray(const CType &Type) {
  return Type.Kind == CKind::Array && Type.withoutArrays().Kind == CKind::Integer &&
         Type.withoutArrays().Size == 1;
}

bool isByteArray(const GoType &Type) {
  return Type.Kind == GoKind::Array && Type.withoutArrays().Kind == GoKind::Integer &&
         Type.withoutArrays().Size == 1;
}

template <typename Type, typename Appender>
static void appendElements(const Type &Array, uint64_t Offset, std::vector<Leaf> &Leaves,
                           Appender Append) {
  uint64_t Done = 0;
  for (; Done < Array.Length * Array.Element->Size && Done < ComparedArrayBytes;
       Done += Array.Element->Size)
    Append(*Array.Element, Offset + Done);
  if (Done < Array.Size)
    Leaves.push_back({LeafKind::Raw, Offset + Done, Array.Size - Done});
}

static void appendWords(std::initializer_list<LeafKind> Kinds, uint64_t Offset, uint64_t Size,
                        std::vector<Leaf> &Leaves) {
  for (const LeafKind Kind : Kinds) {
    Leaves.push_back({Kind, Offset, Size / Kinds.size()});
    Offset += Size / Kinds.size();
  }
}

void appendLeaves(const CType &Type, uint64_t Offset, std::vector<Leaf> &Leaves) {
  const auto Words = [&](std::initializer_list<LeafKind> Kinds) {
    appendWords(Kinds, Offset, Type.Size, Leaves);
  };
  if (Type.Size == 0)
    return;
  switch (Type.Kind) {
  case CKind::Bool:
  case CKind::Integer:
    return Words({Type.Size > 8 ? LeafKind::Raw : LeafKind::Integer});
  case CKind::Float:
    return Words({LeafKind::Float});
  case CKind::Complex:
    return Words({LeafKind::Float, LeafKind::Float});
  case CKind::Pointer:
    if (Type.Handle == HandleKind::Uintptr)
      return Words({LeafKind::Address});
    return Words(
        {Type.Element->Kind == CKind::Function ? LeafKind::CodePointer : LeafKind::Pointer});
  case CKind::GoString:
    return Words({LeafKind::Pointer, LeafKind::Integer});
  case CKind::GoBytes:
    return Words({LeafKind::Pointer, LeafKind::Integer, LeafKind::Integer});
  case CKind::Array:
    if (isByteArray(Type))
      return Words({LeafKind::Raw});
    return appendElements(Type, Offset, Leaves, [&](const CType &Element, uint64_t At) {
      appendLeaves(Element, At, Leaves);
    });
  case CKind::Struct:
    if (Leaves.size() > MaxLeaves)
      return Words({LeafKind::Raw});
    for (const CMember &Member : Type.Members)
      if (Member.BitWidth || isPaddingName(Member.Name))
        Leaves.push_back({LeafKind::Raw, Offset + Member.offset(), Member.end() - Member.offset()});
      else
        appendLeaves(*Member.Type, Offset + Member.offset(), Leaves);
    return;
  default:
    return Words({LeafKind::Raw});
  }
}

void appendLeaves(const GoType &Type, uint64_t Offset, std::vector<Leaf> &Leaves) {
  const auto Words = [&](std::initializer_list<LeafKind> Kinds) {
    appendWords(Kinds, Offset, Type.Size, Leaves);
  };
  if (Type.Size == 0)
    return;
  if (Type.FromC && Type.Kind != GoKind::Array)
    return appendLeaves(*Type.FromC, Offset, Leaves);
  switch (Type.Kind) {
  case GoKind::Bool:
  case GoKind::Integer:
    return Words({LeafKind::Integer});
  case GoKind::Uintptr:
    return Words({LeafKind::Address});
  case GoKind::Float:
    return Words({LeafKind::Float});
  case GoKind::Complex:
    return Words({LeafKind::Float, LeafKind::Float});
  case GoKind::Function:
    return Words({LeafKind::GoFunction});
  case GoKind::String:
    return Words({LeafKind::Pointer, LeafKind::Integer});
  case GoKind::Slice:
    return Words({LeafKind::Pointer, LeafKind::Integer, LeafKind::Integer});
  case GoKind::Interface:
    return Words({LeafKind::Pointer, LeafKind::Pointer});
  case GoKind::Array:
    if (isByteArray(Type))
      return Words({LeafKind::Raw});
    return appendElements(Type, Offset, Leaves, [&](const GoType &Element, uint64_t At) {
      appendLeaves(Element, At, Leaves);
    });
  case GoKind::Struct:
    if (Leaves.size() > MaxLeaves)
      return Words({LeafKind::Raw});
    for (const GoField &Field : Type.Fields)
      if (isPaddingName(Field.Name))
        Leaves.push_back({LeafKind::Raw, Offset + Field.Offset, Field.Type->Size});
      else
        appendLeaves(*Field.Type, Offset + Field.Offset, Leaves);
    return;
  default:
    return Words({LeafKind::Pointer});
  }
}

static bool kindsAgree(LeafKind C, LeafKind Go) {
  if (C == LeafKind::Address || Go == LeafKind::Address)
    return C != LeafKind::Float && Go != LeafKind::Float;
  const auto IsPointer = [](LeafKind Kind) {
    return Kind != LeafKind::Integer && Kind != LeafKind::Float;
  };
  return C == Go || (IsPointer(C) && IsPointer(Go) &&
                     !(C == LeafKind::CodePointer && Go == LeafKind::GoFunction));
}

template <typename Agreement>
static bool allHavePartners(const std::vector<Leaf> &These, const std::vector<Leaf> &Those,
                            Agreement Agree) {
  return llvm::all_of(These, [&](const Leaf &This) {
    const auto That = llvm::partition_point(Those, [&](const Leaf &Candidate) {
      return Candidate.Offset + Candidate.Size <= This.Offset;
    });
    if (This.Kind == LeafKind::Raw)
      return true;
    if (That == Those.end() || That->Offset > This.Offset)
      return false;
    return That->Kind == LeafKind::Raw ||
           (That->Offset == This.Offset && That->Size == This.Size && Agree(This.Kind, That->Kind));
  });
}

bool leavesAgree(const std::vector<Leaf> &C, const std::vector<Leaf> &Go) {
  return allHavePartners(C, Go, kindsAgree) &&
         allHavePartners(Go, C, [](LeafKind InGo, LeafKind InC) { return kindsAgree(InC, InGo); });
}

} // namespace cgotidy
