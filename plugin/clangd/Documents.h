// The text of the documents that are open in the editor.
#pragma once

#include "checks/gosource/Answer.h"
#include "plugin/clangd/Job.h"

namespace cgotidy {

/// Empty for a URI that names no file.
std::string documentPath(llvm::StringRef Uri);

Range rangeIn(const Answer &Protocol, llvm::StringRef Text, Encoding Counted);

/// Follows a didOpen, didChange or didClose. False if it changes nothing.
bool followEditor(llvm::StringRef Method, const Answer &Parameters, Job &Documents);

/// Where a part of the old text is in the new; nothing if it was edited.
std::optional<Range> follow(Range Part, llvm::StringRef Old, llvm::StringRef New);

} // namespace cgotidy
