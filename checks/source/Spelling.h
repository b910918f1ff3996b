// Suggests what a misspelt word was meant to be.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cgotidy {

inline llvm::StringRef nearestWord(llvm::StringRef Word, llvm::ArrayRef<llvm::StringRef> Known) {
  assert(!Known.empty());
  return *llvm::min_element(Known, [&](llvm::StringRef A, llvm::StringRef B) {
    return Word.edit_distance_insensitive(A) < Word.edit_distance_insensitive(B);
  });
}

} // namespace cgotidy
