#include "plugin/cli/LayoutView.h"

#include "checks/text/JsonView.h"
#include "plugin/cli/Printing.h"

namespace cgotidy {

static std::string markerFor(const UnpairedMirror &Mirror) {
  return "// cgo-tidy:mirror " + Mirror.CType;
}
static std::string entryFor(const UnpairedMirror &Mirror) {
  return Mirror.GoType + "=" + Mirror.CType;
}

void printUnpairedAsText(const Report &Result, const SourceFiles &Files, llvm::raw_ostream &Out) {
  for (const UnpairedMirror &Mirror : Result.Unpaired)
    Out << printable(displayPlace(Mirror.Where, Files)) << ": '" << Mirror.GoType
        << "' may mirror '" << Mirror.CType << "'\n  above the type:    " << markerFor(Mirror)
        << "\n  or in cgo.Mirrors: " << entryFor(Mirror) << "\n";
}

void printUnpairedAsJson(const Report &Result, const SourceFiles &Files, llvm::raw_ostream &Out) {
  llvm::json::Array Entries;
  for (const UnpairedMirror &Mirror : Result.Unpaired)
    Entries.push_back(llvm::json::Object{{"file", jsonText(displayPath(Mirror.Where.File))},
                                         {"line", Files.lineAndColumn(Mirror.Where).Line},
                                         {"c_type", jsonText(Mirror.CType)},
                                         {"marker", jsonText(markerFor(Mirror))},
                                         {"option", jsonText(entryFor(Mirror))}});
  Out << llvm::formatv("{0:2}\n",
                       llvm::json::Value(llvm::json::Object{{"unpaired", std::move(Entries)}}));
}

} // namespace cgotidy
