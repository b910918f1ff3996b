// The C in a file: all of a C file, or a Go file's preamble at its own offsets.
#pragma once

#include "checks/safety/Pairing.h"

namespace cgotidy {

class CCode {
public:
  CCode(const PairedProject &Pairing, const SourceFiles &Files) : Pairing(Pairing), Files(Files) {}

  StringRef of(const std::string &File) const;
  StringRef rawText(const std::string &File) const { return Files.text(File); }

private:
  const PairedProject &Pairing;
  const SourceFiles &Files;
  mutable StringMap<std::string> Preambles;
};

} // namespace cgotidy
