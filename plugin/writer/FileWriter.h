// Writes all of a set of files, or none.
#pragma once

#include "checks/files/Project.h"
#include "checks/files/SourceFiles.h"

namespace cgotidy {

/// Refuses if any file is read-only, is outside the project, or has changed
/// since Read saw it. Keeps modes, owners and symbolic links. An interrupt
/// waits until the files are all old or all new, and a journal covers a kill.
llvm::Error writeAll(const FileTexts &New, const SourceFiles &Read, const ProjectRoots &Project);

} // namespace cgotidy
