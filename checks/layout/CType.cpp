#include "checks/layout/CType.h"

#include "llvm/ADT/StringRef.h"

namespace cgotidy {

std::string nameOf(const CMember &Member) {
  if (!Member.Name.empty())
    return Member.Name;
  return Member.BitWidth                     ? "(unnamed bit-field)"
         : Member.Type->Kind == CKind::Union ? "(anonymous union)"
                                             : "(anonymous struct)";
}

std::string quoted(const CMember &Member) {
  return Member.Name.empty() ? "the " + llvm::StringRef(nameOf(Member)).trim("()").str()
                             : "'" + Member.Name + "'";
}

} // namespace cgotidy
