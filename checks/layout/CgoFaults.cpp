#include "checks/layout/CgoFaults.h"

#include "checks/layout/CgoTranslator.h"

namespace cgotidy {

static bool isCovered(const CMember &Member, const GoType &Cgo) {
  uint64_t Byte = Member.offset();
  const auto First =
      llvm::partition_point(Cgo.Fields, [&](const GoField &Field) { return Field.end() <= Byte; });
  for (auto Field = First;
       Field != Cgo.Fields.end() && Field->Offset <= Byte && Byte < Member.end(); ++Field)
    Byte = Field->end();
  return Byte >= Member.end();
}

std::vector<CgoFault> faultsOf(const CType &Struct, const GoType &Cgo) {
  const std::vector<const GoField *> Fields = fieldsByMember(Struct, Cgo);
  std::vector<CgoFault> Faults;
  for (unsigned Index = 0; Index < Struct.Members.size(); ++Index) {
    const CMember &Member = Struct.Members[Index];
    const GoField *Field = Fields[Index];
    const bool IsCut = Field && isArrayCutToZero(Struct, Index);
    if (!Field && !Member.BitWidth)
      Faults.push_back({CgoFault::Kind::Dropped, Index});
    if (IsCut)
      Faults.push_back({CgoFault::Kind::CutToZero, Index});
    if (Field && Field->Offset != Member.offset())
      Faults.push_back({CgoFault::Kind::Misplaced, Index});
    if ((!Field || IsCut) && !Member.isUnnamedBitField() && !isCovered(Member, Cgo))
      Faults.push_back({CgoFault::Kind::LostInCopies, Index});
  }
  if (Cgo.Size != Struct.Size)
    Faults.push_back({CgoFault::Kind::WrongSize});
  return Faults;
}

} // namespace cgotidy
