// Asks git about a working tree.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

/// What `git ls-files` prints in Folder with these flags: paths, each ended by a zero byte.
Expected<std::string> listWithGit(StringRef Repository, StringRef Folder,
                                  ArrayRef<std::string> Flags = {});

} // namespace cgotidy
