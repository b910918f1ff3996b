// Words and lists in text of any language.
#pragma once

#include "llvm/ADT/StringExtras.h"

namespace cgotidy {

/// Visits each run of letters, digits and underscores. The words point into the text.
void forEachWord(llvm::StringRef Text, llvm::function_ref<void(llvm::StringRef)> Visit);
/// Where the text has Name with no letter, digit or underscore on either side.
std::optional<unsigned> findName(llvm::StringRef Text, llvm::StringRef Name);
/// The end of the word that starts at Offset, or of the one character there.
unsigned endOfWord(llvm::StringRef Text, unsigned Offset);
/// What a misspelt word was likely meant to be.
llvm::StringRef nearestWord(llvm::StringRef Word, llvm::ArrayRef<llvm::StringRef> Known);
/// Splits at any of the separators, and drops white space and empty items.
std::vector<std::string> splitList(llvm::StringRef List, llvm::StringRef Separators);
/// "1 byte", "7 bytes".
std::string bytes(uint64_t Count);

} // namespace cgotidy
