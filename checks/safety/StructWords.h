// The words by which C text that no compiler saw can lead to a shared struct that may move.
#pragma once

#include "checks/safety/Hazards.h"

namespace cgotidy {

class StructWords {
public:
  StructWords(const TargetSnapshot &Snapshot, const SharedStructs &Structs);
  void addUntyped(const UntypedPlace &Place);

  Vocabulary Known;
  /// The ids of the structs that each word, header name or ".member" may lead to.
  StringMap<StringSet<>> Meanings;
  /// For a name that only one record has, that record if it has no tag. Without a tag, it cannot be
  /// declared before it is defined.
  StringMap<const RecordDefinition *> Untagged;

private:
  bool mayMove(StringRef Id) const;
  bool addMeaning(const Twine &Word, const CType &Type);
  void addName(StringRef Name, const CType &Type);
  void addRecord(const RecordDefinition &Record);
  void addSymbol(const Symbol &Declared);
  void addScoped(const ScopedName &Named);

  const SharedStructs &Structs;
  StringSet<> Holders;
  /// The functions with a `void *` parameter, by the name of the pointers that may lead to them.
  StringMap<std::vector<StringRef>> TakingUntyped;
  std::set<std::tuple<Location, std::string, std::string>> Scoped;
};

/// The ids of the structs whose address enters or leaves a carrier in the code that was read, but
/// for those of known functions such as malloc and free, which keep nothing.
StringSet<> structsThatLoseTheirType(const TargetSnapshot &Snapshot, const SharedStructs &Structs);

} // namespace cgotidy
