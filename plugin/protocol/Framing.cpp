#include "plugin/protocol/Framing.h"

#include "checks/system/ChildProcess.h"

#include "llvm/Support/FileSystem.h"

namespace cgotidy {

static constexpr size_t MaxHeaderBytes = 8192;
/// The JSON parser recurses, and no real message comes near this.
static constexpr int MaxNesting = 1000;

MessageReader::MessageReader(int Descriptor)
    : Read([Descriptor](llvm::MutableArrayRef<char> Buffer) {
        return llvm::expectedToOptional(llvm::sys::fs::readNativeFile(Descriptor, Buffer))
            .value_or(0);
      }) {}

bool MessageReader::readMore() {
  std::array<char, 65536> Buffer;
  const size_t Count = Read(Buffer);
  Unread.append(Buffer.data(), Count);
  return Count > 0;
}

Expected<std::optional<std::string>> MessageReader::next() {
  std::optional<size_t> Length;
  size_t At = 0;
  for (bool IsInHeaders = true; IsInHeaders;) {
    const size_t End = Unread.find('\n', At);
    if (std::min(End, Unread.size()) > MaxHeaderBytes)
      return llvm::createStringError("a message has more than 8 KiB of headers");
    if (End == std::string::npos) {
      if (readMore())
        continue;
      if (StringRef(Unread).trim().empty())
        return std::nullopt;
      return llvm::createStringError("the stream ends inside a message's headers");
    }
    const StringRef Line = StringRef(Unread).slice(At, End).trim();
    const auto [Name, Value] = Line.split(':');
    if (Name.equals_insensitive("Content-Length") &&
        Value.trim().getAsInteger(10, Length.emplace()))
      return llvm::createStringError("a message's Content-Length is not a number");
    // As in clangd, blank lines between messages are passed over.
    IsInHeaders = !Line.empty() || StringRef(Unread).take_front(At).trim().empty();
    if (IsInHeaders ? !Line.empty() && !Name.starts_with_insensitive("Content-") : !Length)
      return llvm::createStringError("a message does not start with a Content-Length header");
    At = End + 1;
  }

  if (*Length > MaxMessageBytes)
    return llvm::createStringError("a message of " + std::to_string(*Length) +
                                   " bytes is over the limit of 256 MiB");
  while (Unread.size() < At + *Length)
    if (!readMore())
      return llvm::createStringError("the stream ends inside a message");
  std::string Body = Unread.substr(At, *Length);
  Unread.erase(0, At + *Length);
  return Body;
}

bool writeMessage(int Descriptor, StringRef Body) {
  return writeWhole(Descriptor,
                    ("Content-Length: " + Twine(Body.size()) + "\r\n\r\n" + Body).str());
}

static bool isTooDeep(StringRef Body) {
  int Depth = 0;
  bool IsInString = false;
  for (size_t At = 0; At < Body.size() && Depth <= MaxNesting; ++At) {
    const char Byte = Body[At];
    IsInString ^= Byte == '"';
    if (IsInString)
      At += Byte == '\\' ? 1 : 0;
    else
      Depth += int(Byte == '[' || Byte == '{') - int(Byte == ']' || Byte == '}');
  }
  return Depth > MaxNesting;
}

Expected<llvm::json::Value> parseMessage(StringRef Body) {
  if (isTooDeep(Body))
    return llvm::createStringError("it is nested more than 1000 deep");
  Expected<llvm::json::Value> Parsed = llvm::json::parse(Body);
  if (Parsed && !Parsed->getAsObject())
    return llvm::createStringError("it is not a JSON object");
  return Parsed;
}

std::string toText(const llvm::json::Value &Value) { return llvm::formatv("{0}", Value); }

} // namespace cgotidy
