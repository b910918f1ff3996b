// The disk as Clang sees it: with unsaved text laid over it, and with every
// look at it recorded.
#pragma once

#include "checks/files/SourceFiles.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace cgotidy {

/// Paths in Ignored are not recorded: the caller supplies their text in another way.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
watchedFiles(const SourceFiles &Files, const FileTexts &Ignored, Inputs &InputsRead);

} // namespace cgotidy
