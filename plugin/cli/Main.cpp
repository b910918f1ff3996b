// The cgo-tidy program.

#include "checks/Verification.h"
#include "checks/rewrite/FileWriter.h"
#include "plugin/cli/Configuration.h"
#include "plugin/cli/LayoutView.h"
#include "plugin/cli/Printing.h"
#include "plugin/cli/UnifiedDiff.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cgotidy {
namespace {

enum ExitStatus : uint8_t { Clean = 0, HasFindings = 1, CouldNotCheck = 2 };

ExitStatus fail(llvm::Error Failure) {
  printError({{}, llvm::toString(std::move(Failure))}, SourceFiles(), llvm::errs());
  return CouldNotCheck;
}

ExitStatus finish(const Analysis &Result, const Request &Asked, std::optional<size_t> Fixed) {
  llvm::outs().flush();
  for (const Note &Error : Result.Errors)
    printError(Error, *Result.Files, llvm::errs());
  printCount(Result, Asked, Fixed, llvm::errs());
  if (!Result.Errors.empty())
    return CouldNotCheck;
  return Result.Findings.empty() ? Clean : HasFindings;
}

ExitStatus showLayouts(const CommandLine &Line, const Request &Asked, Analysis Result) {
  const std::vector<LayoutView> Views =
      Result.Paired ? layoutViews(Result, Line.TypeName) : std::vector<LayoutView>();
  if (Views.empty() && !Line.TypeName.empty())
    Result.Errors.push_back({{}, "no shared struct or mirror is named '" + Line.TypeName + "'"});
  else
    (Line.Output == Format::Json  ? printLayoutsAsJson
     : Line.Output == Format::Svg ? printLayoutsAsSvg
                                  : printLayoutsAsText)(Views, llvm::outs());
  return finish(Result, Asked, std::nullopt) == CouldNotCheck ? CouldNotCheck : Clean;
}

ExitStatus check(const CommandLine &Line, const Request &Asked, Analysis Result) {
  VerifiedFixes Verified = (Line.Fixes || Line.ShowsDiff) && Result.Errors.empty()
                               ? verifyFixes(Asked, Result)
                               : VerifiedFixes();
  for (const auto &[Path, Text] : Line.ShowsDiff ? Verified.Texts : FileTexts())
    printUnifiedDiff(displayPath(Path), Result.Files->text(Path), Text, llvm::outs());

  std::optional<size_t> Fixed = Line.Fixes ? std::optional<size_t>(0) : std::nullopt;
  if (Line.Fixes && Verified.After) {
    if (llvm::Error Failure = writeAll(Verified.Texts, *Result.Files, Asked.Home)) {
      Result.Errors.push_back({{}, llvm::toString(std::move(Failure))});
    } else {
      for (const auto &[Path, Text] : Verified.Texts)
        llvm::errs() << "cgo-tidy: fixed " << printable(displayPath(Path)) << "\n";
      Fixed = llvm::count_if(Result.Findings,
                             [](const Finding &Found) { return Found.Fix.has_value(); });
      Result = std::move(*Verified.After);
    }
  }
  if (!Line.ShowsDiff)
    (Line.Output == Format::Json ? printFindingsAsJson : printFindingsAsText)(Result, llvm::outs());
  return finish(Result, Asked, Fixed);
}

ExitStatus run(const CommandLine &Line, llvm::StringRef Program) {
  if (Line.What == Command::Help)
    llvm::outs() << helpText();
  else if (Line.What == Command::Version)
    llvm::outs() << "cgo-tidy " CGO_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  else if (Line.What == Command::PluginPath)
    llvm::outs() << realPath(llvm::sys::path::parent_path(Program) + "/../lib/libCgoTidy.so")
                 << "\n";
  if (Line.What != Command::Check && Line.What != Command::Layout)
    return Clean;

  Configuration Settings(Line.Checks);
  llvm::Expected<Request> Asked = requestFor(Line, Program, Settings);
  if (!Asked)
    return fail(Asked.takeError());
  Analysis Result = analyze(*Asked);
  llvm::append_range(Result.Errors, Settings.errors());
  return (Line.What == Command::Layout ? showLayouts : check)(Line, *Asked, std::move(Result));
}

} // namespace
} // namespace cgotidy

int main(int Count, const char **Arguments) {
  using namespace cgotidy;
  static int InThisProgram = 0;
  llvm::Expected<CommandLine> Line = parseCommandLine({Arguments, Arguments + Count});
  return Line ? run(*Line, llvm::sys::fs::getMainExecutable(Arguments[0], &InThisProgram))
              : fail(Line.takeError());
}
