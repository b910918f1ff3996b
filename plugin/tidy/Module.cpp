// Registers the checks with the clang-tidy that loads this library.

#include "checks/Checks.h"
#include "checks/driver/Options.h"
#include "checks/system/Compatibility.h"
#include "plugin/tidy/UnitReport.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include CGO_TIDY_MODULE_REGISTRY

namespace cgotidy {
namespace {

using namespace clang::tidy;

/// One analysis serves all the checks, and a fix may settle findings of
/// several. So the first check that is enabled reports for all of them.
class CgoCheck : public ClangTidyCheck {
public:
  CgoCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {
    // Asking for an option is what makes it known to --verify-config.
    for (const auto &[Key, Default] : allOptions(AllChecks)) {
      const auto [Owner, Local] = StringRef(Key).split('.');
      const OptionsView View(Owner, Context->getOptions().CheckOptions, Context);
      Values[Key] = View.get(Local, StringRef(Default));
    }
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    for (const auto &Entry : Values)
      if (Entry.first().starts_with("cgo.") || Entry.first().starts_with(Name + "."))
        Stored[Entry.first()] = StringRef(Entry.second);
  }

  void registerPPCallbacks(const clang::SourceManager & /*Sources*/, clang::Preprocessor *Unit,
                           clang::Preprocessor * /*ModuleExpander*/) override {
    if (!isFirst())
      return;
    Analysed = std::make_unique<UnitAnalysis>(*Unit, Context);
    supplyExportHeader(*Analysed, *Unit);
  }

  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override {
    if (isFirst())
      Finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void check(const clang::ast_matchers::MatchFinder::MatchResult &Match) override {
    reportOnUnit(*Analysed, *Match.Context, Context);
  }

private:
  bool isFirst() const {
    const auto *First = llvm::find_if(
        AllChecks, [&](const Check *Known) { return Context.isCheckEnabled(Known->Name); });
    return First != std::end(AllChecks) && (*First)->Name == Name;
  }

  std::unique_ptr<UnitAnalysis> Analysed;
  std::string Name;
  ClangTidyContext &Context;
  StringMap<std::string> Values;
};

class CgoModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const Check *Known : AllChecks)
      Factories.registerCheck<CgoCheck>(Known->Name);
  }
};

const ClangTidyModuleRegistry::Add<CgoModule>
    Registration("cgo-module", "Checks the structs that C shares with Go.");

} // namespace
} // namespace cgotidy
