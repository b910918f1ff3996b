// Works out the include path of a file whose build is not known, from what it includes.
#pragma once

#include "checks/files/SourceFiles.h"
#include "checks/text/Location.h"

namespace cgotidy {

class IncludeSearch {
public:
  explicit IncludeSearch(const SourceFiles &Files) : Files(Files) {}

  /// Adds the project's C files, which are what an #include may resolve to.
  void add(ArrayRef<std::string> Paths);
  /// Include flags that lead each #include to the nearest added file that it could mean.
  std::vector<std::string> flagsFor(const std::string &Source);
  /// The source, and the added files that it may include, directly or not.
  /// Of the source's own #include lines, only those before the offset count.
  std::vector<StringRef> filesReachedFrom(const std::string &Source, size_t Before = SIZE_MAX);
  /// The #include lines that may bring in the file, directly or not.
  std::vector<Location> linesLeadingTo(const std::string &File);

private:
  struct Include {
    std::string File;
    /// The flag that makes the file be found. Empty if it is beside the one that includes it.
    std::string Flag;
    size_t Offset = 0;
  };

  const std::vector<Include> &includesOf(const std::string &Path);
  std::optional<Include> resolve(StringRef Written, bool IsQuoted, StringRef From) const;

  const SourceFiles &Files;
  StringMap<std::vector<std::string>> PathsByName;
  StringMap<std::vector<Include>> Includes;
  /// The #include lines that lead to each file.
  std::optional<StringMap<std::vector<Location>>> Includers;
};

} // namespace cgotidy
