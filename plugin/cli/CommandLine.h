// The flags of the cgo-tidy program.
#pragma once

#include "llvm/Support/Error.h"

namespace cgotidy {

enum class Command : uint8_t { Check, Layout, Help, Version, PluginPath };
enum class Format : uint8_t { Text, Json, Sarif, Github, Svg };

struct CommandLine {
  Command What = Command::Check;
  std::vector<std::string> Packages;
  bool Fixes = false;
  bool AllowsUnsafe = false;
  bool ShowsDiff = false;
  bool UsesCache = true;
  std::string Checks;
  std::vector<std::string> Targets;
  std::optional<std::string> Tags;
  std::string BuildFolder;
  Format Output = Format::Text;
  std::string TypeName;
};

llvm::Expected<CommandLine> parseCommandLine(std::vector<const char *> Arguments);

llvm::StringRef helpText();

} // namespace cgotidy
