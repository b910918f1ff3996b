// What code that was not compiled could see, going by the text of the project's #include lines.
#pragma once

#include "checks/csource/CUnit.h"
#include "checks/csource/IncludeSearch.h"
#include "checks/files/ProjectFiles.h"

namespace cgotidy {

class TextIncludes {
public:
  TextIncludes(const SourceFiles &Files, ProjectFiles &Listing) : Files(Files), Listing(Listing) {}

  /// The source, and the project's files that its text may include, directly or not.
  std::vector<StringRef> filesReachedFrom(const std::string &Source, size_t Before = SIZE_MAX);
  /// Whether the file does not include the record, but a struct of its name with other members, as
  /// when two packages each have their own `struct encoder`. That one must be beside the file,
  /// since the include path decides among the headers elsewhere.
  bool isHiddenFrom(const RecordDefinition &Record, const std::string &File);
  /// Whether the record's file includes this one above the definition, before the record or any
  /// type that leads to it has been declared. LeadsToRecord is asked about the tags up there.
  bool comesBefore(const std::string &File, const RecordDefinition &Record,
                   function_ref<bool(StringRef)> LeadsToRecord);
  /// Whether a compile that includes the header may have this name in its text too.
  bool mayMeet(const std::string &Header, StringRef Name);

private:
  const SourceFiles &Files;
  ProjectFiles &Listing;
  std::optional<IncludeSearch> Includes;
  std::map<std::pair<std::string, std::string>, bool> Hidden;
  /// For a record's id, the files that come before it.
  StringMap<StringSet<>> Earlier;
  /// For a header, all that is included by the files which include it.
  StringMap<StringSet<>> Company;
};

} // namespace cgotidy
