// `// want CHECK` and `// want CHECK: TEXT` say that a line has a finding, whose message holds
// TEXT.
#pragma once

#include "test/support/Scratch.h"

namespace cgotidy::test {

class Marks {
public:
  /// Takes the comments out of the files, so that they change nothing.
  explicit Marks(FileTexts &Files);

  bool empty() const { return Wanted.empty(); }
  /// A surplus finding fails the test as a missing one does.
  void expectExactly(const std::vector<Reported> &Findings) const;

private:
  /// "CHECK FILE:LINE", and the text.
  std::multimap<std::string, std::string> Wanted;
};

} // namespace cgotidy::test
