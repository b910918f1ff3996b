// Finds C code that counts on members being where they are, without any cast
// of the whole struct: member arithmetic, byte counts and layout assertions.
#pragma once

#include "checks/csource/TypeReader.h"

namespace clang {
class BinaryOperator;
class CallExpr;
class Expr;
class Stmt;
class UnaryOperator;
} // namespace clang

namespace cgotidy {

class OrderUseReader {
public:
  OrderUseReader(TypeReader &Types, CUnit &Unit) : Types(Types), Unit(Unit) {}

  /// Parents holds the ancestors of an `&`, outermost first.
  void readAddress(const clang::UnaryOperator &Address,
                   llvm::ArrayRef<const clang::Stmt *> Parents);
  void readCall(const clang::CallExpr &Call);
  void readOperator(const clang::BinaryOperator &Operator);

  /// Records that no member of a struct, or of an array's struct, may move.
  void forbid(clang::QualType Type, clang::SourceLocation Where, llvm::StringRef Why);

private:
  void readByteCount(const clang::CallExpr &Call, const clang::Expr &Pointer,
                     const clang::Expr &Count);
  void forbidMeasured(const clang::Expr &Measure, llvm::StringRef Why);

  TypeReader &Types;
  CUnit &Unit;
};

} // namespace cgotidy
