// A view of JSON in which, as in Go, what is absent reads as zero.
#pragma once

#include "checks/system/LLVM.h"

#include "llvm/Support/JSON.h"

namespace cgotidy {

/// JSON takes only UTF-8, which names and paths need not be.
inline std::string jsonText(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

class JsonView {
public:
  explicit JsonView(const llvm::json::Value *Value) : Value(Value) {}

  JsonView operator[](StringRef Key) const {
    const llvm::json::Object *Object = Value ? Value->getAsObject() : nullptr;
    return JsonView(Object ? Object->get(Key) : nullptr);
  }

  bool isPresent() const { return Value != nullptr; }
  bool flag() const { return Value && Value->getAsBoolean().value_or(false); }
  uint64_t number() const { return Value ? Value->getAsUINT64().value_or(0) : 0; }
  unsigned offset() const { return number(); }
  std::string text() const { return Value ? Value->getAsString().value_or("").str() : ""; }

  llvm::json::Value copy() const { return Value ? *Value : nullptr; }

  std::vector<JsonView> items() const {
    std::vector<JsonView> Items;
    if (const llvm::json::Array *Array = Value ? Value->getAsArray() : nullptr)
      for (const llvm::json::Value &Item : *Array)
        Items.emplace_back(&Item);
    return Items;
  }

  template <typename Reader> auto each(Reader Read) const {
    std::vector<std::invoke_result_t<Reader, const JsonView &>> Results;
    for (const JsonView &Item : items())
      Results.push_back(std::invoke(Read, Item));
    return Results;
  }

  std::vector<std::string> texts() const { return each(&JsonView::text); }

private:
  const llvm::json::Value *Value;
};

} // namespace cgotidy
