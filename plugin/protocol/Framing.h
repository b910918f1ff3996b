// The Language Server Protocol's framing: headers, a blank line, and a body.
#pragma once

#include "checks/system/LLVM.h"

#include "llvm/Support/JSON.h"

namespace cgotidy {

constexpr size_t MaxMessageBytes = size_t(256) << 20;

class MessageReader {
public:
  /// Fills part of the buffer and returns how much; 0 at the end.
  using Source = std::function<size_t(llvm::MutableArrayRef<char>)>;

  explicit MessageReader(Source Read) : Read(std::move(Read)) {}
  explicit MessageReader(int Descriptor);

  /// The next body, or nothing at the end. After an error the stream is of no further use.
  Expected<std::optional<std::string>> next();

private:
  bool readMore();

  Source Read;
  std::string Unread;
};

/// False if the other end is closed.
bool writeMessage(int Descriptor, StringRef Body);

/// Fails for a body that is not a JSON object.
Expected<llvm::json::Value> parseMessage(StringRef Body);
std::string toText(const llvm::json::Value &Value);

} // namespace cgotidy
