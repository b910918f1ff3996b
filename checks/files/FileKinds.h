// What kind of text a file holds, by its name.
#pragma once

#include "checks/system/LLVM.h"

namespace cgotidy {

enum class FileKind : uint8_t {
  /// Code in a language that can use C's types directly, or a file of no known kind.
  Code,
  /// A language such as Python, which can call a C function by its name but cannot use C's
  /// declarations.
  Script,
  /// Settings, schemas or data.
  Data,
  /// A web page, which is prose but for its scripts.
  Page,

  // These are scripts too.
  Shell,
  Make,
  CMake,
  /// Bazel and Meson, whose targets are calls with lists of strings.
  BuildCalls,
  Yaml,
  /// An IDE's list of a target's files.
  IdeProject,
};

FileKind kindOfFile(StringRef Path);

} // namespace cgotidy
