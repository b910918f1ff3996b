// What the relay adds to clangd's diagnostics, code actions and hovers.
#pragma once

#include "checks/gosource/Answer.h"
#include "plugin/clangd/Analyst.h"

namespace cgotidy {

/// What the editor said that it understands.
struct Abilities {
  bool HasActionLiterals = false;
  bool HasVersionedEdits = false;
};

/// Findings from before the latest edits move with their text.
llvm::json::Array diagnosticsFor(const std::string &Path, const Job &Now,
                                 const Analyst::News &Last);

/// Whether the request for code actions is about any finding.
bool asksAboutFindings(const Answer &Parameters, const Job &Now, const Analyst::News &Last);
/// Only fixes whose every file is as it was analysed.
llvm::json::Array codeActionsFor(const Answer &Parameters, const Job &Now,
                                 const Analyst::News &Last, Abilities Editor);

void addToHover(llvm::json::Value &Hover, llvm::StringRef Text);

} // namespace cgotidy
