#include "checks/csource/Precompiled.h"

#include "checks/text/Tokens.h"

#include "llvm/Support/Regex.h"

namespace cgotidy {
namespace {

struct Opening {
  CompileJob *Job;
  /// The #include and simple #define lines that the preamble starts with.
  std::vector<Token> Lines;
};

bool includes(const Token &Line, char Delimiter) {
  static const llvm::Regex Include("^#[ \t]*include[ \t]*([<\"])[^\n]*$");
  SmallVector<StringRef, 2> Parts;
  return Include.match(Line.Text, &Parts) && Parts[1].front() == Delimiter;
}

Opening openingOf(CompileJob &Job) {
  static const llvm::Regex Define("^#[ \t]*define[ \t]+[A-Za-z0-9_]+([ \t]+[A-Za-z0-9_]+)?$");
  const StringRef Text = Job.Generated.at(Job.File);
  std::vector<Token> Lines = tokenizeCode(Text);
  Lines.erase(llvm::find_if_not(Lines,
                                [](const Token &Line) {
                                  return includes(Line, '<') || includes(Line, '"') ||
                                         Define.match(Line.Text);
                                }),
              Lines.end());
  return {&Job, std::move(Lines)};
}

/// The C library's headers are too small to be worth sharing by themselves.
bool isWorthSharing(const Token &Line) {
  static const llvm::Regex Small("<(std[a-z]+|string|errno|unistd|inttypes|assert|limits|math|time|"
                                 "fcntl|sys/[a-z]+)\\.h>");
  return includes(Line, '"') || (includes(Line, '<') && !Small.match(Line.Text));
}

std::string joined(ArrayRef<Token> Lines) {
  std::string Text;
  for (const Token &Line : Lines)
    Text += Line.Text.str() + "\n";
  return Text;
}

void share(std::vector<Opening> &Group) {
  const std::vector<Token> &First = Group.front().Lines;
  size_t Count = llvm::find_if(First, isWorthSharing) - First.begin() + 1;
  // A library's header is kept apart from the project's own, which change more often.
  const bool IsLibrary = includes(First[Count - 1], '<');
  const auto HasNext = [&](const Opening &Other) {
    return Count < Other.Lines.size() && Other.Lines[Count].is(First[Count].Text);
  };
  while (Count < First.size() && llvm::all_of(Group, HasNext) &&
         !(IsLibrary && includes(First[Count], '"')))
    ++Count;

  const std::string Prefix = joined(ArrayRef(First).take_front(Count));
  for (Opening &Member : Group) {
    Member.Job->Prefix = Prefix;
    std::string &Text = Member.Job->Generated[Member.Job->File];
    Member.Job->WholePreamble = Text;
    for (const Token &Line : ArrayRef(Member.Lines).take_front(Count))
      std::fill_n(Text.begin() + Line.Begin, Line.Text.size(), ' ');
  }
}

} // namespace

void splitOffSharedLines(ArrayRef<CompileJob *> Preambles) {
  std::map<std::string, std::vector<Opening>> Groups;
  for (CompileJob *Job : Preambles) {
    Opening Start = openingOf(*Job);
    const size_t Last = llvm::find_if(Start.Lines, isWorthSharing) - Start.Lines.begin();
    if (Last < Start.Lines.size())
      Groups[joined(ArrayRef(Start.Lines).take_front(Last + 1))].push_back(std::move(Start));
  }
  for (auto &[Lines, Group] : Groups)
    if (Group.size() > 1)
      share(Group);
}

} // namespace cgotidy
