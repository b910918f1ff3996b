#include "checks/Options.h"

#include "checks/Checks.h"
#include "checks/source/Archive.h"

#include "llvm/ADT/StringExtras.h"

namespace cgotidy {

llvm::ArrayRef<OptionDescription> allOptions() {
  static const OptionDescription All[] = {
      {"cgo.GoPackages", ""},
      {"cgo.Scope", "unit"},
      {"cgo.Targets", ""},
      {"cgo.BuildTags", ""},
      {"cgo.Frozen", ""},
      {"cgo.Owned", ""},
      {"cgo-padding.MinBytes", "1"},
      {"cgo-pointer-order.MinBytes", "1"},
  };
  return All;
}

llvm::Expected<GlobSet> GlobSet::parse(std::vector<std::string> Globs) {
  GlobSet Parsed;
  Parsed.Texts = std::make_shared<const std::vector<std::string>>(std::move(Globs));
  for (const std::string &Glob : *Parsed.Texts) {
    llvm::Expected<llvm::GlobPattern> Pattern = llvm::GlobPattern::create(Glob);
    if (!Pattern)
      return llvm::createStringError("'" + Glob +
                                     "' is no glob: " + llvm::toString(Pattern.takeError()));
    Parsed.Patterns.push_back(std::move(*Pattern));
  }
  return Parsed;
}

bool GlobSet::matches(llvm::StringRef Text) const {
  return llvm::any_of(Patterns,
                      [&](const llvm::GlobPattern &Pattern) { return Pattern.match(Text); });
}

std::vector<std::string> splitList(llvm::StringRef List, llvm::StringRef Separators) {
  llvm::SmallVector<llvm::StringRef> Pieces;
  llvm::SplitString(List, Pieces, Separators);
  std::vector<std::string> Items;
  for (const llvm::StringRef Piece : Pieces)
    if (!Piece.trim().empty())
      Items.push_back(Piece.trim().str());
  return Items;
}

static llvm::Error parseOption(llvm::StringRef Key, llvm::StringRef Value, Options &Into) {
  if (Key == "cgo.GoPackages") {
    Into.GoPackages = splitList(Value, ";");
  } else if (Key == "cgo.BuildTags") {
    Into.BuildTags = splitList(Value, ";, ");
  } else if (Key == "cgo.Scope") {
    Into.CoversPackages = Value == "packages";
    if (!Into.CoversPackages && Value != "unit")
      return llvm::createStringError("'" + Value + "' is neither 'unit' nor 'packages'");
  } else if (Key == "cgo.Targets") {
    for (const std::string &Name : splitList(Value, ";, "))
      if (llvm::Error Unknown = targetNamed(Name).moveInto(Into.Targets.emplace_back()))
        return Unknown;
  } else if (Key == "cgo.Frozen" || Key == "cgo.Owned") {
    return GlobSet::parse(splitList(Value, ";,"))
        .moveInto(Key == "cgo.Frozen" ? Into.Frozen : Into.Owned);
  } else if (Value.getAsInteger(10, Key.starts_with(PaddingCheck) ? Into.PaddingMinBytes
                                                                  : Into.PointerOrderMinBytes)) {
    return llvm::createStringError("'" + Value + "' is not a number of bytes");
  }
  return llvm::Error::success();
}

llvm::Expected<Options> parseOptions(OptionLookup ValueOf,
                                     llvm::function_ref<bool(llvm::StringRef Check)> IsEnabled) {
  Options Parsed;
  for (const Check &Known : allChecks()) {
    if (IsEnabled(Known.Name))
      Parsed.EnabledChecks.insert(Known.Name);
    Parsed.AsWritten += joinAsKey(IsEnabled(Known.Name));
  }
  for (const OptionDescription &Option : allOptions()) {
    const std::string Value = ValueOf(Option.Key).value_or(Option.Default.str());
    if (llvm::Error Bad = parseOption(Option.Key, Value, Parsed))
      return llvm::createStringError("bad value for " + Option.Key + ": " +
                                     llvm::toString(std::move(Bad)));
    Parsed.AsWritten += joinAsKey(Value);
  }
  return Parsed;
}

} // namespace cgotidy
