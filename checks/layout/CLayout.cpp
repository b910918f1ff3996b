#include "checks/layout/CLayout.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace cgotidy {

Order originalOrder(size_t Count) {
  Order Members(Count);
  std::iota(Members.begin(), Members.end(), 0);
  return Members;
}

bool isOriginalOrder(const Order &Members) { return llvm::is_sorted(Members); }

uint64_t MemberCursor::place(const CMember &Member) {
  const uint64_t AlignBits = Member.Align * 8;
  const uint64_t TypeBits = Member.Size * 8;
  if (!Member.BitWidth) {
    const uint64_t Start = llvm::alignTo(usedBytes() * 8, AlignBits);
    Bits = Start + TypeBits;
    UnitSize = UnitEnd = 0;
    return Start;
  }

  const uint64_t Width = *Member.BitWidth;
  if (!IsMicrosoft) {
    if (Width == 0 || Bits % AlignBits + Width > TypeBits)
      Bits = llvm::alignTo(Bits, AlignBits);
  } else if (Width == 0) {
    if (UnitSize != 0)
      Bits = llvm::alignTo(UnitEnd, AlignBits);
    UnitSize = UnitEnd = 0;
  } else if (UnitSize != Member.Size || Bits + Width > UnitEnd) {
    Bits = llvm::alignTo(usedBytes() * 8, AlignBits);
    UnitSize = Member.Size;
    UnitEnd = Bits + TypeBits;
  }
  Bits += Width;
  return Bits - Width;
}

void layOutRecord(CType &Record) {
  MemberCursor Cursor(Record);
  uint64_t End = 0;
  for (CMember &Member : Record.Members) {
    if (Record.Kind == CKind::Union)
      Cursor = MemberCursor(Record);
    Member.BitOffset = Cursor.place(Member);
    End = std::max(End, Cursor.usedBytes());
    if (!Member.isUnnamedBitField())
      Record.Align = std::max(Record.Align, Member.Align);
  }
  Record.Size = llvm::alignTo(End, Record.Align);
}

bool isPredictable(const CType &Record) {
  CType Predicted = Record;
  layOutRecord(Predicted);
  return Predicted.Size == Record.Size && llvm::all_of_zip(Predicted.Members, Record.Members,
                                                           [](const CMember &A, const CMember &B) {
                                                             return A.BitOffset == B.BitOffset;
                                                           });
}

} // namespace cgotidy
