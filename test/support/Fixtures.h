// Small projects that many tests start from.
#pragma once

#include "test/support/Scratch.h"

namespace cgotidy::test {

/// The project in test/example, and what it prints before and after its fix.
FileTexts example();
inline const std::string ExampleBefore = "harbour: 14.5 C, 1013% humidity, 81 hPa\n"
                                         "summit: -3.0 C, 742% humidity, 64 hPa";
inline const std::string ExampleAfter = "harbour: 14.5 C, 81% humidity, 1013 hPa\n"
                                        "summit: -3.0 C, 64% humidity, 742 hPa";
inline const Words ExampleTitles = {"cgo-field-order reading", "cgo-padding reading",
                                    "cgo-pointer-order station"};

/// `struct s` in s.h, and in s.go its mirror S, which Go allocates and gives to C.
struct Pair {
  std::string Members;
  /// Empty for a struct that Go only names.
  std::string Fields = "";
  std::string BeforeStruct = "";
  std::string BeforeMirror = "";

  FileTexts files() const;
};

FileTexts with(FileTexts Files, const FileTexts &More);
/// The same files, moved into a folder.
FileTexts under(const std::string &Folder, const FileTexts &Files);
/// A compile_commands.json for sources that are named relative to the project.
std::string compileCommands(const Scratch &Project, const Words &Sources,
                            const Words &Flags = {"-I."});

} // namespace cgotidy::test
