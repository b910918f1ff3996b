// Follows addresses through C's casts, `void *` variables, unions and calls.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

class FlowReader {
public:
  FlowReader(TypeReader &Types, CUnit &Unit) : Types(Types), Unit(Unit) {}

  /// Parent is the closest ancestor that is not a pair of parentheses, or null.
  void readCast(const clang::CastExpr &Cast, const clang::Stmt *Parent);
  /// Parent is the closest ancestor that is no cast or pair of parentheses, or null.
  void readCall(const clang::CallExpr &Call, const clang::Stmt *Parent);
  void readConstruction(const clang::CXXConstructExpr &Construction);
  /// Placement new lays its type over an address, as a cast does.
  void readNew(const clang::CXXNewExpr &New);
  /// Connects an override to the methods that it overrides, since a call of those may end up in it.
  void readOverride(const clang::CXXMethodDecl &Method);
  /// Reads address arithmetic and comparisons. Call it for any binary operator but `=`.
  void readStep(const clang::BinaryOperator &Step, const clang::Stmt *Parent);
  void readFurtherArgument(const clang::VAArgExpr &Argument);
  void readAssignment(const clang::Expr &Destination, const clang::Expr &Value);
  void readInitialValue(const clang::ValueDecl &Variable, const clang::Expr &Value);
  void readList(const clang::InitListExpr &Semantic);
  void readReturn(const clang::FunctionDecl &Function, const clang::Expr &Value);
  /// `__attribute__((cleanup))` passes the variable's address, with no call to be seen.
  void readCleanup(const clang::VarDecl &Variable, const clang::FunctionDecl &Cleanup);
  void readThrow(const clang::CXXThrowExpr &Throw);
  void readCatch(const clang::VarDecl &Caught);
  /// A function whose address is taken may be behind any indirect call.
  void readAddressTaken(const clang::FunctionDecl &Function, const clang::Expr &Where);

private:
  using Ends = SmallVector<AddressSource, 1>;

  void readNumbers(const clang::CallExpr &Call);
  Ends moved(const clang::Expr &Address, const clang::Expr &Distance);
  void readFunctionCast(const clang::CastExpr &Cast);
  void readMemberValue(const clang::MemberExpr &Access, const clang::Expr &Value);
  void takeFrom(const FlowEnd &Store, const clang::Expr &Pointer, bool IsAlternative);
  void connectToPool(const clang::FunctionDecl &Function, CallId Pool, const clang::Expr &Where);
  void passCallback(const clang::CallExpr &Call, unsigned Index);
  void connectToCallbacks(const clang::CallExpr &Call, unsigned Index);
  const clang::ParmVarDecl *cookieParameterFor(const clang::CallExpr &Call, unsigned Index) const;
  Ends resultOf(const clang::CallExpr &Call);
  Ends sourcesOfCast(const clang::CastExpr &Cast);
  Ends sourcesOf(const clang::Expr &Value);
  AddressSource measuredAddress(const clang::BinaryOperator &Sum);
  Ends pointeeOf(const clang::Expr &Pointer);
  Carrier slotOf(const clang::CallExpr &Call, int Index);
  /// The variable as its own function sees it. A caller sees a parameter `in(EveryCall)`.
  Carrier carrierFor(const clang::ValueDecl &Variable);
  Carrier unionAround(const clang::FieldDecl &Member);
  /// Connects a value to the carrier that takes it. A `void **`, or a reference that can be
  /// assigned to, makes the two one place, so an address can come back too.
  void copyInto(const clang::Expr &Value, const FlowEnd &To);
  /// For `(void **)&typed`: what is stored through the carrier that takes it gets that type.
  void fillTyped(const clang::Expr &Value, const FlowEnd &From);
  void connect(const Ends &From, const FlowEnd &To, const clang::Expr &Where,
               bool IsEvidence = true);

  TypeReader &Types;
  CUnit &Unit;
};

} // namespace cgotidy
