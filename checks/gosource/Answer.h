// A view of JSON in which, as in Go, what is absent reads as zero.
#pragma once

#include "checks/source/Location.h"

#include "llvm/Support/JSON.h"

namespace cgotidy {

class Answer {
public:
  explicit Answer(const llvm::json::Value *Value) : Value(Value) {}

  /// An object may also be a list of keys and values in turn, as the scanner writes it.
  Answer operator[](llvm::StringRef Key) const {
    if (const llvm::json::Object *Object = Value ? Value->getAsObject() : nullptr)
      return Answer(Object->get(Key));
    const llvm::json::Array *Pairs = Value ? Value->getAsArray() : nullptr;
    for (size_t Index = 1; Pairs && Index < Pairs->size(); Index += 2)
      if ((*Pairs)[Index - 1].getAsString() == Key)
        return Answer(&(*Pairs)[Index]);
    return Answer(nullptr);
  }

  bool isPresent() const { return Value != nullptr; }
  bool flag() const { return Value && Value->getAsBoolean().value_or(false); }
  uint64_t number() const { return Value ? Value->getAsUINT64().value_or(0) : 0; }
  unsigned offset() const { return number(); }
  std::string text() const { return Value ? Value->getAsString().value_or("").str() : ""; }

  llvm::json::Value copy() const { return Value ? *Value : nullptr; }

  std::vector<Answer> items() const {
    std::vector<Answer> Items;
    if (const llvm::json::Array *Array = Value ? Value->getAsArray() : nullptr)
      for (const llvm::json::Value &Item : *Array)
        Items.emplace_back(&Item);
    return Items;
  }

  template <typename Reader> auto each(Reader Read) const {
    std::vector<std::invoke_result_t<Reader, const Answer &>> Results;
    for (const Answer &Item : items())
      Results.push_back(std::invoke(Read, Item));
    return Results;
  }

  std::vector<std::string> texts() const { return each(&Answer::text); }
  Range range() const { return {(*this)["begin"].offset(), (*this)["end"].offset()}; }
  Location location() const { return {(*this)["file"].text(), (*this)["offset"].offset()}; }
  Note problem() const { return {(*this)["at"].location(), (*this)["message"].text()}; }

private:
  const llvm::json::Value *Value;
};

} // namespace cgotidy
