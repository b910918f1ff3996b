// Go declarations for the C names that a package uses. They let go/types check
// cgo code without running cgo, and lead from its answers back to C's types.
#pragma once

#include "checks/facts/CName.h"
#include "checks/layout/CgoTranslator.h"

namespace cgotidy {

class StandIns {
public:
  StandIns(const CNames &Names, CgoTranslator &Translator);

  const std::string &source() const { return Source; }
  uint64_t digest() const { return Digest; }
  /// The type that the scanner calls by this name, or null.
  const CType *typeNamed(StringRef Name) const { return Types.lookup(Name); }
  /// What `C.name` stands for in this package.
  SymbolName symbolNamed(const std::string &Name) const {
    return Symbols.contains(Name) ? Symbols.at(Name) : SymbolName{Name};
  }

private:
  void declare(StringRef Name, const CName &Meaning);
  void declareRecord(const CType &Record, size_t Number);
  std::string spell(const CType &Type);

  CgoTranslator &Translator;
  std::string Source;
  uint64_t Digest;
  StringMap<const CType *> Types;
  StringMap<SymbolName> Symbols;
  /// One number for each definition, however many preambles saw it.
  StringMap<size_t> RecordNumbers;
  std::vector<const CType *> Records;
};

/// The stand-ins of each package in the listing, by folder.
using StandInsByFolder = std::map<std::string, StandIns>;

} // namespace cgotidy
