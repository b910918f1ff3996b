#include "checks/csource/Invocation.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Diagnostic.h"

namespace cgotidy {

static constexpr unsigned MaxNesting = 256;

unsigned NestingLimit::depthOf(const clang::RecordDecl &Record) {
  if (const unsigned Known = Depths.lookup(&Record); Known > 0 || Record.isInvalidDecl())
    return Known;
  unsigned Deepest = 0;
  for (const clang::FieldDecl *Field : Record.fields())
    if (const auto *Inner = Field->getType()->getBaseElementTypeUnsafe()->getAsRecordDecl();
        Inner && Inner != &Record)
      Deepest = std::max(Deepest, depthOf(*Inner));
  return Depths[&Record] = Deepest + 1;
}

void NestingLimit::enforce(clang::TagDecl &Definition) {
  const auto *Record = llvm::dyn_cast<clang::RecordDecl>(&Definition);
  if (!Record || Record->isDependentType() || depthOf(*Record) <= MaxNesting)
    return;
  clang::DiagnosticsEngine &Errors = Definition.getASTContext().getDiagnostics();
  Errors.Report(Definition.getLocation(),
                Errors.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                       "structs are nested more than %0 deep, which is the limit"))
      << MaxNesting;
  Definition.setInvalidDecl();
}

} // namespace cgotidy
