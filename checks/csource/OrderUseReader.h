// Finds C code that counts on members being where they are, without any cast
// of the whole struct: member arithmetic, byte counts and layout assertions.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

class OrderUseReader {
public:
  OrderUseReader(TypeReader &Types, CUnit &Unit) : Types(Types), Unit(Unit) {}

  /// Parents holds the ancestors of an `&`, outermost first.
  void readAddress(const clang::UnaryOperator &Address, ArrayRef<const clang::Stmt *> Parents);
  /// Parent is the closest ancestor that is no cast or pair of parentheses, or null.
  void readCall(const clang::CallExpr &Call, const clang::Stmt *Parent);
  void readOperator(const clang::BinaryOperator &Operator);
  void readAssembly(const clang::AsmStmt &Code);
  void readValueOf(const clang::ValueDecl &Variable, const clang::Expr &Value);
  /// For an operand that is indexed, added to or counted up.
  void readStep(const clang::Expr &Operand);

  /// Records that no member of a struct, or of an array's struct, may move.
  void forbid(clang::QualType Type, clang::SourceLocation Where, StringRef Why);

private:
  void readByteCount(const clang::CallExpr &Call, const clang::Expr &Pointer,
                     const clang::Expr &Count);
  void readOffsetSum(const clang::Expr &Measure, const clang::Expr &Added, bool IsSubtracted);
  void forbidOperand(const clang::Expr &Operand, StringRef Why);
  void forbidMeasured(const clang::Expr &Measure, StringRef Why);

  TypeReader &Types;
  CUnit &Unit;
  /// Variables that have pointed at a member which is no array and starts no run.
  llvm::DenseMap<const clang::ValueDecl *, const clang::FieldDecl *> PointedMembers;
};

} // namespace cgotidy
